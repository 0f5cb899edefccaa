import pytest

from tkg.zh.dictionary import load_dictionary
from tkg.zh.keywords import keywords
from tkg.zh.synonyms import concepts
from tkg.zh.vectors import similarity


def read(text, known=()):
    return keywords(text, load_dictionary(), lambda words: set(known))


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("被抓到", "拘押"),
        ("夺金", "夺得金牌"),
        ("访欧", "访问欧洲"),
        ("道的歉", "致歉"),
        ("两千", "2,000"),
        ("六成", "60%"),
        ("第2次", "第二"),
        ("特朗普", "川普"),
        ("開幕", "揭幕"),
    ],
)
def test_a_word_is_found_in_other_words(asked, written):
    assert max(worth for _, _, worth in read(asked)[0].hits(written)) >= 0.75


def test_a_number_is_not_found_inside_another():
    assert not read("2500")[0].hits("12500和25000")


def test_a_synonym_is_not_found_across_two_words():
    [execution] = read("处决")
    assert not execution.hits("法院判处死刑。")
    assert execution.hits("犯人被处死了。")


def test_particles_go_and_known_names_stay_whole():
    found = read("那个李在岚是被抓了吗", known=["李在岚"])
    assert [(word.text, word.role) for word in found] == [("李在岚", "name"), ("被抓", "act")]


def test_the_thesaurus_parts_what_the_vectors_cannot():
    assert min(similarity("逮捕", "拘押"), similarity("开幕", "闭幕")) > 0.7 > similarity("逮捕", "开幕")
    assert concepts("逮捕") & concepts("抓获")
    assert not concepts("开幕") & concepts("闭幕")
