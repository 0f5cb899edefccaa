import pytest

from tkg.times import find_times

NOW = "2023-06-14T21:00"


def bounds(text, index=-1):
    time = find_times(text, NOW)[index]
    return time.value, time.earliest[:10], time.latest[:10]


@pytest.mark.parametrize(
    ("text", "earliest", "latest"),
    [
        ("她昨天在苏州，现在到了无锡。", "2023-06-14", "2023-06-14"),
        ("她3月在苏州，现在到了无锡。", "2023-06-01", "2023-06-30"),
        ("她去年在苏州，现在到了无锡。", "2023-01-01", "2023-12-31"),
        ("她现在到了无锡。", "2023-06-14", "2023-06-14"),
    ],
)
def test_a_vague_time_takes_the_granularity_of_the_time_before_it(text, earliest, latest):
    assert bounds(text) == ("PRESENT_REF", earliest, latest)


def test_at_the_start_of_a_later_paragraph_it_takes_the_coarser_neighbour():
    assert bounds("她昨天到了苏州。\n现在她常住江南，去年还在北方。", 1)[1:] == ("2023-01-01", "2023-12-31")


def test_the_offset_comes_from_the_word():
    assert bounds("码头近日复工。") == ("PAST_REF", "2023-05-24", "2023-06-14")
    assert bounds("码头近年来很忙。")[1] < "2014"
    assert bounds("码头将于近期复工。") == ("FUTURE_REF", "2023-06-14", "2023-09-12")


def test_then_is_the_scene_before_it():
    assert bounds("2010年4月3日9时起火，当时楼里没有人。") == ("2010-04-03", "2010-04-03", "2010-04-03")
    assert bounds("昨天9时起火，当时楼里没有人。") == ("PAST_REF", "2023-06-13", "2023-06-13")
    assert bounds("大桥明年通车。届时过江更快。") == ("2024", "2024-01-01", "2024-12-31")


@pytest.mark.parametrize("text", ["今年他退休了。当年他是车工。", "船沉了。这时，渔民赶来。"])
def test_a_word_with_no_time_to_point_to_is_vague(text):
    time = find_times(text, NOW)[-1]
    assert (time.value, time.earliest) == ("PAST_REF", None)


def test_a_vague_time_serves_as_a_reference():
    text = "他近日住院，次日就出了院。"
    assert find_times(text, NOW)[-1].anchor == "t1"
    assert bounds(text) == ("PAST_REF", "2023-05-25", "2023-06-15")


@pytest.mark.parametrize("word", ["迄今", "此前", "早前", "以往"])
def test_a_word_that_only_looks_back_has_no_lower_bound(word):
    [time] = find_times(f"洪水{word}已冲毁三座桥。", NOW)
    assert (time.earliest, time.latest) == (None, "2023-06-14T23:59:59")


def test_a_speakers_present_starts_when_they_spoke():
    assert bounds("港务局12日说，目前航道畅通。") == ("PRESENT_REF", "2023-06-12", "2023-06-14")
