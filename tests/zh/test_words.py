import random
import subprocess
import sys

from tkg.zh.script import fold
from tkg.zh.words import words


def test_words_carry_tags_and_offsets():
    found = words("救援队 昨天抵达灾区，救出12.5%的人。")
    assert [word.text for word in found][:5] == ["救援队", "昨天", "抵达", "灾区", "，"]
    assert {word.text: word.tag for word in found}.items() >= {"抵达": "v", "12.5%": "m", "。": "x"}.items()
    assert (found[1].start, found[1].end) == (4, 6)


def test_traditional_text_is_cut_as_its_simplified_form():
    assert words("總統會見來訪的代表團") == words("总统会见来访的代表团")


def test_chinese_is_cut_and_tagged_as_jieba_does_it():
    import jieba.posseg

    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    tagger, chance = jieba.posseg.POSTokenizer(tokenizer), random.Random(2)
    common = [word for word, count in tokenizer.FREQ.items() if count > 500]
    for _ in range(500):
        text = fold("".join(chance.choices(common, k=12)))
        assert [(word.text, word.tag) for word in words(text)] == list(map(tuple, tagger.lcut(text, HMM=False)))


def test_every_character_but_white_space_is_in_one_word():
    chance = random.Random(1)
    for _ in range(200):
        text = "".join(chance.choices("地震发生後了，。 \n\t1９.%aＺ😀𠮷\x00", k=chance.randrange(40)))
        found = words(text)
        assert all(fold(text)[word.start : word.end] == word.text for word in found)
        assert "".join(word.text for word in found) == "".join(fold(text).split())


def test_start_up_is_silent():
    code = "from tkg.zh.words import words; assert words('地震')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
