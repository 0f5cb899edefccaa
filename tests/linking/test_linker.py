import random
from dataclasses import replace

import pytest

import tkg
from tkg import linking
from tkg.errors import NotFoundError
from tkg.graph import connect, documents
from tkg.linking import Linker, prepare
from tkg.linking.profiles import read_linked

QUAKES = (
    ("2024-03-05T18:00", "3月5日，苍梧县发生6.1级地震，造成3人死亡。", "苍梧县发生6.1级地震"),
    ("2024-03-06T09:00", "蒼梧縣5日發生強震，已造成8人死亡。救援隊今天抵達蒼梧縣。", "蒼梧縣強震 8人死亡"),
    ("2024-03-06T11:00", "3月5日，临沙县发生4.2级地震，暂无人员伤亡。", "临沙县发生4.2级地震"),
)


def test_reports_of_one_earthquake_merge_across_scripts_and_another_stays_apart(linked):
    linked.read(*QUAKES)
    first, second, other = (linked.cluster(id, "震") for id in ("d1", "d2", "d3"))
    assert first["id"] == second["id"] != other["id"]
    assert (first["articles"], first["earliest"][:10], first["state"]) == (2, "2024-03-05", "happened")
    assert first["story"] == linked.cluster("d2", "抵達")["story"] != other["story"]
    assert "3, 8" in linked.cluster("d1", "死亡")["disagreement"]
    assert not list(linking.problems(linked.db))


def test_two_rounds_of_talks_stay_two_in_one_story(embedded):
    embedded.read(
        ("2024-04-02", "今天，澜江渔业协会与海岬港务局举行第一轮谈判，讨论休渔补偿。"),
        ("2024-04-04", "今天，澜江渔业协会与海岬港务局举行第二轮谈判，讨论休渔补偿。"),
    )
    first, second = embedded.cluster("d1", "谈判"), embedded.cluster("d2", "谈判")
    assert first["id"] != second["id"]
    assert first["story"] == second["story"]


def test_a_reprint_is_no_second_voice(embedded):
    text = "6月2日，砚山隧道发生坍塌，4名工人被困。救援人员已经赶到隧道现场展开救援。"
    embedded.read(
        ("2024-06-02", text), ("2024-06-03", text), ("2024-06-03", "砚山隧道2日坍塌，被困的4名工人今天获救。")
    )
    cluster = embedded.cluster("d1", "坍塌")
    assert (cluster["articles"], cluster["voices"]) == (3, 2)


@pytest.mark.parametrize(
    ("first", "later", "trigger", "state", "day", "evidence"),
    [
        ("柳湾机场将于6月18日启用。", "柳湾机场启用时间推迟到10月8日。", "启用", "planned", "2024-10-08", "2024-06-18"),
        (
            "柳湾轻轨一号线计划于6月18日开通。",
            "柳湾轻轨公司今天宣布，原定6月18日开通的一号线延期到10月8日开通。",
            "开通",
            "planned",
            "2024-10-08",
            "延期",
        ),
        (
            "松溪灯会将于6月18日开幕。",
            "组委会今天宣布，松溪灯会因台风取消。",
            "开幕",
            "cancelled",
            "2024-06-18",
            "取消",
        ),
        (
            "5月31日，枫林煤矿发生爆炸。",
            "当地政府今天辟谣：枫林煤矿没有发生爆炸，传言不实。",
            "爆炸",
            "denied",
            "2024-05-31",
            "没有发生爆炸",
        ),
    ],
)
def test_a_later_report_changes_the_state_until_it_is_deleted(linked, first, later, trigger, state, day, evidence):
    linked.read(("2024-06-01", first), ("2024-06-05", later))
    cluster = linked.cluster("d1", trigger)
    assert (cluster["state"], cluster["earliest"][:10]) == (state, day)
    assert evidence in cluster["disagreement"]
    linked.delete("d2")
    assert not linked.cluster("d1", trigger).get("disagreement")


def test_a_denial_takes_the_harm_with_it(embedded):
    embedded.read(
        ("2024-06-01", "5月31日，晚霞镇一家烟花厂发生爆炸，造成2人死亡。"),
        ("2024-06-02", "晚霞镇政府今天辟谣：晚霞镇烟花厂没有发生爆炸，网传视频不实。"),
    )
    assert [embedded.cluster("d1", trigger)["state"] for trigger in ("爆炸", "死亡")] == ["denied", "denied"]


def test_a_denial_elsewhere_and_a_mere_possibility_change_nothing(embedded):
    embedded.read(
        ("2024-06-01", "5月31日，枫林煤矿发生爆炸。"),
        ("2024-06-02", "鹿鸣市今天辟谣：鹿鸣煤矿没有发生爆炸，传言不实。"),
        ("2024-06-03", "松溪灯会将于6月18日开幕。"),
        ("2024-06-04", "组委会今天表示，松溪灯会不会取消。"),
    )
    assert embedded.cluster("d1", "爆炸")["state"] == "happened"
    assert embedded.cluster("d3", "开幕")["state"] == "planned"


def test_each_brief_of_a_round_up_goes_to_its_own_story(embedded):
    embedded.read(
        ("2024-06-02", "6月2日，砚山隧道发生坍塌，4名工人被困。", "砚山隧道坍塌"),
        (
            "2024-06-04",
            "砚山隧道坍塌事故的4名被困工人今天获救。\n鹭洲男篮今天夺得全国联赛冠军，球迷上街庆祝。",
            "今日简讯",
        ),
    )
    story = embedded.cluster("d1", "坍塌")["story"]
    assert embedded.cluster("d2", "获救")["story"] == story != embedded.cluster("d2", "夺")["story"]


def test_a_story_outlasts_a_pause_and_keeps_its_id(embedded, newsroom):
    blast = [analysis for analysis in newsroom if "恒源" in (analysis.document.title or "")]
    embedded.add(*blast[:2])
    before = embedded.rows("MATCH (s:Story) RETURN s.id")
    embedded.add(*blast[2:])
    assert embedded.rows("MATCH (s:Story) RETURN s.id") == before
    assert blast[-1].document.published[:4] > blast[0].document.published[:4]


def test_news_that_only_shares_a_field_begins_its_own_story_after_a_pause(embedded):
    crash = (
        "云岚航空一架客机今天在青川县山区坠毁，机上载有120人。救援队连夜搜救，民航局已成立调查组，寻找黑匣子。"
        "这架客机从望川机场起飞，原定飞往汀洲。云岚航空已停飞同型飞机，并向旅客家属致歉。"
    )
    delivery = (
        "云岚航空今天接收首架国产客机。新飞机有160个座位，从望川机场完成首次商业飞行，旅客获赠纪念登机牌。"
        "制造商表示，明年将扩大产能，订单已超过一千架。"
    )
    embedded.read(("2021-03-01", crash), ("2022-06-01", delivery))
    assert len(embedded.rows("MATCH (s:Story) RETURN s.id")) == 2


def test_batches_and_a_cold_linker_give_the_same_graph(embedded, newsroom, newsroom_graph):
    kept = Linker()
    for start in range(0, len(newsroom), 7):
        embedded.add(*newsroom[start : start + 7], linker=kept if start % 2 else None)
    assert embedded.derived() == newsroom_graph.derived()


def test_both_databases_give_the_same_graph_after_another_order_and_a_relink(linked, newsroom, newsroom_graph):
    linked.add(*newsroom[::-1])
    tkg.Graph(linked.db).relink()
    query = "MATCH (e:Event)-[:INSTANCE_OF]->(c:EventCluster) RETURN e.id, c.id, c.story"
    assert linked.rows(query) == (newsroom_graph.rows(query))
    assert linked.derived()["PRECEDES"] == newsroom_graph.derived()["PRECEDES"] != []


def test_deleting_an_article_leaves_the_graph_of_the_others_and_deleting_all_leaves_nothing(linked):
    linked.read(QUAKES[0])
    alone = linked.derived()
    linked.add(tkg.analyze(QUAKES[1][1], QUAKES[1][0], id="d2", title=QUAKES[1][2]))
    linked.delete("d2")
    assert linked.derived() == alone
    linked.delete("d1")
    assert not any(linked.derived().values())


def test_revisions_give_the_same_graph_whether_or_not_the_linker_is_kept(embedded, newsroom, tmp_path):
    with connect(tmp_path / "other.db", create=True) as other:
        graphs = (embedded, Linker()), (type(embedded)(other), None)
        for graph, linker in graphs:
            graph.add(*newsroom[:14], linker=linker)
            for analysis in random.Random(3).sample(newsroom[:14], 4):
                graph.delete(analysis.document.id, linker=linker)
                graph.add(analysis, linker=linker)
        assert embedded.derived() == graphs[1][0].derived()
    assert not list(linking.problems(embedded.db))


def test_a_revised_founder_rejoins_its_cluster(embedded):
    embedded.read(*QUAKES[:2])
    before = embedded.cluster("d1", "震")
    embedded.delete("d1")
    embedded.add(tkg.analyze(QUAKES[0][1] + "余震仍在继续。", QUAKES[0][0], id="d1"))
    after = embedded.cluster("d1", "震")
    assert (after["id"], after["story"], after["articles"]) == (before["id"], before["story"], 2)


def test_a_linker_survives_a_transaction_that_is_rolled_back(embedded, newsroom):
    linker = Linker()

    def fail(tx):
        documents.store(tx, newsroom[:3])
        linker.link(tx, [prepare(analysis) for analysis in newsroom[:3]])
        raise InterruptedError

    with pytest.raises((InterruptedError, tkg.TkgError)):
        embedded.db.write(fail)
    embedded.add(*newsroom[1:4], linker=linker)
    assert not list(linking.problems(embedded.db))


def test_assign_and_move_change_clusters_and_stories(linked):
    linked.read(*QUAKES)
    quake, other = linked.cluster("d1", "震"), linked.cluster("d3", "震")
    members = "MATCH (e:Event {document: 'd2'})-[:INSTANCE_OF]->(:EventCluster {id: $id}) RETURN e.id"
    events = [id for (id,) in linked.rows(members, id=quake["id"])]
    split = linked.db.write(lambda tx: Linker().assign(tx, events, None))
    assert (linked.cluster("d2", "震")["id"], linked.cluster("d1", "震")["articles"]) == (split, 1)
    with linked.db.reading() as tx:
        (stored,) = read_linked(tx, ["d2"])
    assert split in stored.clusters
    assert quake["id"] not in stored.clusters
    linked.db.write(lambda tx: Linker().move(tx, split, other["story"]))
    assert linked.cluster("d2", "震")["story"] == other["story"]
    linked.db.write(lambda tx: Linker().release(tx, split))
    assert linked.cluster("d2", "震")["story"] == quake["story"]
    with pytest.raises(NotFoundError):
        linked.db.write(lambda tx: Linker().move(tx, split, "s-none"))
    assert not list(linking.problems(linked.db))


def test_check_finds_links_that_were_changed_from_outside(linked):
    linked.read(*QUAKES[:2])
    linked.db.write(lambda tx: tx.execute("MATCH (c:EventCluster) WHERE c.articles > 1 SET c.state = 'denied'", {}))
    linked.db.write(lambda tx: tx.execute("MATCH (e:Event {text: '抵達'})-[r:INSTANCE_OF]->() DELETE r", {}))
    linked.db.write(lambda tx: tx.execute("MATCH (p:TkgProfile) WHERE p.id STARTS WITH 'd1#' DELETE p", {}))
    found = " ".join(problem.message for problem in linking.problems(linked.db))
    assert "no profile" in found
    assert "differs from its reports" in found
    assert "not in exactly one cluster" in found


def test_an_article_with_no_date_or_no_events_is_linked(embedded):
    undated = tkg.analyze("苍梧县发生地震。", id="undated")
    embedded.add(
        undated, tkg.analyze("。", id="empty"), replace(undated, document=replace(undated.document, id="copy"))
    )
    assert embedded.cluster("undated", "震").get("earliest") is None
    assert not list(linking.problems(embedded.db))
