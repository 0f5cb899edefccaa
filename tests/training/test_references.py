from tkg.records import Document, Time
from tkg.times import find_times
from tkg.training.corpus import Labelled
from tkg.training.references import fit_references


def test_the_seeds_alone_give_a_working_classifier():
    times = find_times("船2016年3月1日离港，翌日返航，前天退役。", "2023-06-14", classifier=fit_references([]))
    assert [time.value for time in times] == ["2016-03-01", "2016-03-02", "2023-06-12"]


def test_a_corpus_teaches_its_own_habits():
    text = "船2016年3月1日离港，此前已检修。"
    labelled = Time("t2", 13, 15, "此前", "DATE", "PAST_REF", reference="global")
    corpus = [Labelled(Document(f"d{n}", text, "2023-06-14"), (labelled,), (), {}) for n in range(40)]
    assert find_times(text, "2023-06-14", classifier=fit_references([]))[-1].reference == "local"
    assert find_times(text, "2023-06-14", classifier=fit_references(corpus))[-1].reference == "global"
