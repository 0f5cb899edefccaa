import pytest

from tkg.zh.question_forms import read_question


@pytest.mark.parametrize(
    ("kind", "x", "questions"),
    [
        ("when", "青川地震", "青川地震是什么时候？ 請問青川地震是哪天 青川地震是几月几号的事啊"),
        ("when", "青川地震", "青川地震的具体时间 青川地震是幾時"),
        ("when", "两会开幕", "两会什么时候开幕 两会是在哪一天开幕"),
        ("when", "货轮起火", "货轮哪天起火"),
        ("first", "远望号第一次发射", "远望号第一次发射是啥时候"),
        ("last", "远望号发射", "远望号最近一次发射是哪天 远望号上次发射是几号"),
        ("before", "青川地震", "青川地震之前发生了什么 在青川地震以前，都出过哪些事？ 青川地震前發生過啥"),
        ("before", "青川地震", "青川地震的起因是什么"),
        ("after", "青川地震", "青川地震之后 青川地震后怎么样了 青川地震以后，后来咋样了"),
        ("after", "青川地震", "青川地震后政府做了什么 青川地震的后续"),
        ("during", "青川地震", "青川地震期间发生了什么 青川地震当天还有哪些事 青川地震的同一天发生了啥"),
        ("latest", "青川地震", "青川地震最新进展 青川地震现在怎么样了？ 青川地震有什么新消息吗 青川地震的近况"),
        ("timeline", "青川地震", "青川地震 青川地震的来龙去脉 帮我梳理一下青川地震 青川地震是怎么回事"),
        ("timeline", "美国前总统3月", "美国前总统3月做了什么"),
        ("search", "青川地震死了多少人", "青川地震死了多少人？"),
    ],
)  # fmt: skip
def test_questions_about_one_event(kind, x, questions):
    for text in questions.split():
        question = read_question(text)
        assert (question.kind, question.x.translate(dict.fromkeys(map(ord, "， ")))) == (kind, x), text


@pytest.mark.parametrize(
    ("text", "kind", "shared", "pair"),
    [
        ("起火和爆炸哪个先？", "order", "", ("起火", "爆炸")),
        ("远望号和探海号，谁先发射", "order", "", ("远望号发射", "探海号发射")),
        ("化工厂那次，是先起火还是先爆炸", "order", "化工厂那次", ("起火", "爆炸")),
        ("起火是在爆炸之前还是之后", "order", "", ("起火", "爆炸")),
        ("起火比爆炸早吗", "order", "", ("起火", "爆炸")),
        ("货轮从失联到被找到隔了几天", "gap", "货轮", ("失联", "被找到")),
        ("船员全部找到，到港口复航过了多久", "gap", "", ("船员全部找到，", "港口复航")),
        ("货轮起火后过了多少天港口复航的", "gap", "", ("货轮起火", "港口复航")),
        ("起火和爆炸之间发生了什么", "between", "", ("起火", "爆炸")),
    ],
)
def test_questions_about_two_events(text, kind, shared, pair):
    question = read_question(text)
    assert (question.kind, question.x, question.pairs[0]) == (kind, shared, pair)


def test_a_setting_is_context_and_not_the_event():
    question = read_question("部长访问南屿期间，港口是哪天关闭的")
    assert (question.context, question.x) == ("部长访问南屿", "港口，关闭的")


@pytest.mark.parametrize("text", ["之前", "？", "和哪个先", "从到多久", "' OR 1=1 //", "是" * 200, "先还是" * 66])
def test_any_text_is_read(text):
    assert read_question(text).kind
