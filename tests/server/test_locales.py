import re
from string import Formatter

import pytest

from tkg.corrections import messages as corrections
from tkg.linking import messages as linking
from tkg.ordering import reasons
from tkg.questions import messages as questions
from tkg.server.locales import PAGE, catalogue


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_the_catalogue_has_just_the_texts_of_the_page():
    used = {
        text for module in PAGE.glob("*.js") for text in re.findall(r'\bt\(\s*"([^"]+)"', module.read_text("utf-8"))
    }
    assert used == set(catalogue("zh-Hans")["page"])


@pytest.mark.parametrize("module", [corrections, linking, questions, reasons], ids=lambda module: module.__name__)
def test_every_template_of_the_server_is_translated(module):
    def shape(template):
        return re.sub(r"\{[^}]*\}", "{}", template)

    templates = {shape(text) for name, text in vars(module).items() if name.isupper() and isinstance(text, str)}
    # messages.js itself reads quoted words with their id or value.
    assert templates - {"“{}” ({})", "“{}”"} - {shape(key) for key in catalogue("zh-Hans")["server"]} == set()


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant", "en"])
def test_a_translation_uses_only_the_fields_of_its_text(language):
    for table in catalogue(language).values():
        assert [text for key, text in table.items() if not fields(text) <= fields(key)] == []


def test_traditional_chinese_has_its_own_characters_words_and_quotes():
    texts = catalogue("zh-Hant")["page"]
    assert (texts["Link to this view"], texts["About “{words}”"]) == ("本頁連結", "關於「{words}」")
