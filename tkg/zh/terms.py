"""The terms by which texts are indexed and compared."""

from functools import lru_cache

from tkg.zh.dictionary import Dictionary, load_dictionary, plain

_FUNCTION_CHARACTERS = frozenset(
    "的了着过在和与及或并将已是为对向从于等也还又而但据称其该这那被把至到就都再说我你他她它们有不没未吗呢啊吧之年月日时第"
)
_NAME_TAGS = ("nr", "ns", "nt", "nz")


def terms(text: str, dictionary: Dictionary | None = None) -> list[str]:
    """The terms of a text in order, with repeats.

    A term is a word of two or more characters; a long word also gives the words inside it. jieba spells a name that it
    does not know as single characters, so each two neighbouring ones are a term too.
    """
    found: list[str] = []
    single = ""
    for word in (dictionary or load_dictionary()).cut(plain(text)):
        if len(word) > 1:
            found += _word_terms(word)
            single = ""
        elif word >= "\u3400" and word.isalpha() and word not in _FUNCTION_CHARACTERS:
            if single:
                found.append(single + word)
            single = word
        else:
            single = ""
    return found


@lru_cache(maxsize=40_000)
def _word_terms(word: str) -> tuple[str, ...]:
    import rjieba

    if word.isascii():
        # Small numbers are days, hours and counts that any text has.
        return (word,) if word[0].isalnum() and len(word) <= 40 and not (word.isdigit() and len(word) < 3) else ()
    ends = word[:2], word[-2:]
    return (word, *ends) if len(word) >= 4 and all(map(rjieba.has_word, ends)) else (word,)


@lru_cache(maxsize=40_000)
def is_name(term: str) -> bool:
    """Whether jieba tags a term as a name, or does not know it."""
    import rjieba

    return not term.isdigit() and (not rjieba.has_word(term) or rjieba.tag(term, False)[0][1][:2] in _NAME_TAGS)
