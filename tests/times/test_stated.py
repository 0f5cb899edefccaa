import pytest

from tkg.records import Document, Event
from tkg.times import find_times
from tkg.times.stated import align_statuses, stated_times

NOW = "2024-05-09T10:00"


def read(text, status="past"):
    start = text.index("出海")
    return (
        Document("d", text, NOW),
        find_times(text, NOW),
        [Event("e1", start, start + 2, "出海", "move", status, "t1")],
    )


@pytest.mark.parametrize("text", ["船队3日出海。", "3日下午，风很大，船队出海。", "船队出海是在3日。"])
def test_a_date_in_the_clause_or_at_the_head_of_the_sentence_is_stated(text):
    _, times, events = read(text)
    assert stated_times(text, times, events) == {"e1": times[0]}


@pytest.mark.parametrize(
    "text",
    [
        "3日风很大。船队出海。", "3日风很大，船队5日检修，然后出海。", "船队出海，3日风很大。", "船队3月以来多次出海。",
        "截至3日，船队已出海。", "船队日前出海。", "本报青岚5月8日电 船队已出海。",
        "2024-05-09 08:30 来源：青岚日报 船队已出海。",
    ],
)  # fmt: skip
def test_other_dates_are_not(text):
    assert stated_times(text, *read(text)[1:]) == {}


@pytest.mark.parametrize(
    ("text", "read_as", "status"),
    [
        ("船队5月20日出海。", "past", "future"),
        ("船队5月20日起出海。", "ongoing", "future"),
        ("船队出海将持续至5月20日。", "ongoing", "ongoing"),
        ("船队5月3日出海。", "future", "past"),
        ("船队原定5月3日出海。", "future", "future"),
        ("船队今天出海。", "future", "future"),
    ],
)
def test_a_stated_date_puts_the_status_right(text, read_as, status):
    assert [event.status for event in align_statuses(*read(text, read_as))] == [status]
