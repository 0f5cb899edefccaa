from datetime import date, timedelta

import pytest

from tkg.errors import NotFoundError
from tkg.questions import after, ask, before, during, find
from tkg.questions.searching import MOST_PASSAGES


def texts(answer):
    return [row.text for row in answer.rows]


def test_a_name_is_not_found_inside_another(db, written, store):
    store(
        db,
        written("a", "2021-04-01", "<a:南屿>今天宣布[退出 policy 1 2021-04-01]<p:北洋联盟渔业委员会>。"),
        written("b", "2021-04-02", "<l:南苏丹>今天发生[洪水 disaster 1 2021-04-02]。"),
        written("c", "2021-04-03", "西岭救援队今天[抵达 move 2 2021-04-03][地震 disaster 1]灾区。"),
        written("d", "2021-04-04", "周远今天与[到访 move 1 2021-04-04]的东洲特使[会谈 meet 2]。"),
    )
    for words, id in ("南屿退出北洋联盟渔业委员会", "a#e1"), ("南苏丹洪水", "b#e1"), ("东洲特使到访", "d#e1"):
        assert find(db, words).rows[0].id == id
    for words in ("南屿退出北洋联盟", "苏丹洪水", "西岭地震", "周远访问东洲"):
        with pytest.raises(NotFoundError):
            find(db, words)


def test_wordings_that_differ_from_the_report(db, written, store):
    store(
        db,
        written("a", "2021-04-01", "<a:周远>今天[就任 personnel 1 2021-04-01]东洲第九任总理。"),
        written("b", "2021-04-02", "<l:南屿>今天大范围[停电 accident 1 2021-04-02]。"),
        written("c", "2021-04-03", "<a:西岭>今天[加入 policy 1 2021-04-03]<p:世界贸易组织>。"),
        written("d", "2021-04-05", "北港总统高山4日晚[发布 say 1 2021-04-04]紧急戒严令，议会随即[开会 meet 2]。"),
        written("e", "2021-04-09", "自秋收开始以来，粮价今天首次[下跌 change 1 2021-04-09]。"),
    )
    found = {"周远就任东洲总理": "a", "南屿大停电": "b", "西岭加入世贸组织": "c", "北港戒严": "d", "4月2日停电": "b"}
    for words, document in found.items():
        assert find(db, words).rows[0].id == f"{document}#e1"
    for words in ("秋收开始", "4月3日停电"):
        with pytest.raises(NotFoundError):
            find(db, words)


def test_a_fuller_name_gives_the_same_story(graph):
    assert texts(after(graph, "云岭省青川县6.1级地震")) == texts(after(graph, "青川地震"))


def test_an_old_story_is_found_under_many_newer_reports(db, written, store):
    old = "<l:南屿>1日发生[海啸 disaster 1 2018-03-01]，第{}批物资[抵达 move 2 2018-03-0{}]。"
    later = (str(date(2019, 1, 1) + timedelta(7 * n)) for n in range(MOST_PASSAGES + 10))
    store(
        db,
        *(written(f"old{n}", f"2018-03-0{2 + n % 2}", old.format(n, 2 + n % 2)) for n in range(30)),
        *(written(day, day, "人们纪念南屿[海啸 disaster 1]。") for day in later),
    )
    answer = after(db, "南屿海啸")
    assert answer.taken[0].earliest == "2018-03-01T00:00:00"
    assert texts(answer) == ["抵达"] * 30


def test_a_plan_that_was_put_off_is_the_same_event(db, written, store):
    plan = "<p:星河三号>今天[运抵 move 1 2021-06-10]，<p:星河三号>20日[发射 build 2 2021-06-20 future]。"
    store(
        db,
        written("a", "2021-06-10", plan),
        written("b", "2021-06-25", "<p:星河三号>今天[发射 build 1 2021-06-25]。"),
    )
    answer = before(db, "星河三号发射")
    assert texts(answer) == ["运抵"]
    assert answer.taken[0].disagreement == "a#e2 planned it for 2021-06-20"
    assert ask(db, "星河三号运抵是不是比星河三号发射早？").rows[0].text == "运抵"


def test_an_occasion_lasts_from_its_opening_to_its_close(db, written, store):
    store(
        db,
        written("a", "2021-09-01", "东洲运动会今天[开幕 hold 1 2021-09-01]。"),
        written("b", "2021-09-05", "今天的东洲[运动会 hold 1 2021-09-05]上，张华[夺得 hold 2 2021-09-05]金牌。"),
        written("c", "2021-09-10", "东洲运动会今天[闭幕 hold 1 2021-09-10]。"),
        written("d", "2021-09-15", "东洲运动会的场馆今天[拆除 build 1 2021-09-15]。"),
    )
    answer = during(db, "东洲运动会")
    assert answer.taken[0].id == "a#e1"
    assert texts(answer) == ["运动会", "夺得", "闭幕"]


def test_an_answer_is_not_kept_past_a_change_to_its_story(graph, written, store, delete):
    first = after(graph, "青川地震")
    assert after(graph, "青川地震") == first
    store(graph, written("later", "2021-03-13", "青川地震灾区的学校今天[复课 change 1 2021-03-13]。"))
    assert "复课" in texts(after(graph, "青川地震"))
    store(graph, written("later", "2021-03-13", "青川地震灾区的商店今天[开业 change 1 2021-03-13]。"))
    assert {"复课", "开业"} & set(texts(after(graph, "青川地震"))) == {"开业"}
    delete(graph, "later")
    assert after(graph, "青川地震") == first


def test_the_lead_does_not_replace_a_subject_that_the_event_has(db, written, store):
    store(
        db,
        written("a", "2021-04-01", "周远今天[表示 say 2 2021-04-01]感谢财政部长。她的[辞职 personnel 1]已获批准。"),
        written("b", "2021-04-02", "北洋联盟今天[开会 meet 1 2021-04-02]。<a:高山>称，将[解散 policy 2 future]议会。"),
        written("c", "2021-04-03", "盟主称将推动<a:西岭>[加入 policy 1 2021-04-03 future]<p:南屿同盟>。"),
    )
    assert find(db, "高山解散议会").rows[0].id == "b#e2"
    for words in ("周远辞职", "北洋联盟解散", "西岭加入南屿同盟"):
        with pytest.raises(NotFoundError):
            find(db, words)


def test_a_little_reported_storm_does_not_take_in_the_next_one(db, written, store):
    report = "台风{}今天在南屿沿海[登陆 disaster 1 {}]，渔船全部[回港 move 2]避风。"
    days = {"青鸟": "2021-07-01"} | {f"白{name}": f"2021-07-{day}" for day, name in enumerate("鲸鹿熊狐鹤马象虎狼", 20)}
    store(db, *(written(name, day, report.format(name, day)) for name, day in days.items()))
    assert {row.document for row in after(db, "台风青鸟登陆").rows} == {"青鸟"}


def test_a_government_s_other_news_is_not_of_the_story(db, written, store):
    store(
        db,
        written("a", "2021-04-01", "<a:西岭政府>今天[批准 policy 1 2021-04-01]一条铁路的规划。"),
        written("b", "2021-04-08", "<a:西岭政府>今天[停摆 other 2 2021-04-08]，预算案此前遭[否决 policy 1]。"),
    )
    assert texts(before(db, "西岭政府停摆")) == ["否决"]
