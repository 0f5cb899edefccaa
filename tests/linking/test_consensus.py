import random

from tkg.linking.consensus import consensus
from tkg.linking.reports import Report
from tkg.times.interval import Interval


def report(document, published, day=None, dating="stated", stance="happened", line="砚山隧道发生坍塌", **more):
    bounds = Interval.covering(day).bounds if day else (None, f"{published}T23:59:59")
    dating = dating if day else "inferred"
    made = Report(
        f"{document}#e1", document, published, False, "accident", "坍塌", line, *bounds, stance, dating, 0.8, 0, 99
    )
    return made._replace(**{"voice": document} | more)


def day(agreed):
    return Interval.of(agreed).day


def test_one_misdated_article_does_not_move_the_date_in_any_order():
    reports = [report("a", "2024-06-02", "2024-06-02"), report("b", "2024-06-03", "2024-06-02")]
    reports.append(report("c", "2024-06-01", "2024-06-01"))
    agreed = consensus(reports)
    assert day(agreed) == "2024-06-02"
    assert "2024-06-01" in agreed.disagreement
    assert agreed.report.document != "c"
    assert all(consensus(random.Random(seed).sample(reports, 3)) == agreed for seed in range(5))


def test_a_stated_date_leads_carried_ones_and_reprints_vote_once():
    carried = [report(name, "2024-06-04", "2024-06-04", "carried") for name in "ab"]
    assert day(consensus([*carried, report("c", "2024-06-04", "2024-06-02")])) == "2024-06-02"
    reprints = [report(name, "2024-06-04", "2024-06-03", voice="a") for name in "abc"]
    others = [report(name, "2024-06-04", "2024-06-02") for name in "de"]
    assert day(consensus(reprints + others)) == "2024-06-02"


def test_a_correction_outweighs_every_report():
    reports = [report(name, "2024-06-03", "2024-06-02") for name in "abc"]
    agreed = consensus([*reports, report("d", "2024-06-04", "2024-05-30", "corrected")])
    assert (day(agreed), agreed.confidence, agreed.report.document) == ("2024-05-30", 1.0, "d")


def test_undated_news_takes_the_day_of_its_first_report_and_background_stays_undated():
    assert day(consensus([report("a", "2024-06-02"), report("b", "2024-06-05")])) == "2024-06-02"
    assert consensus([report("a", "2024-06-02", prominence=0.1)]).earliest is None


def test_a_plan_is_confirmed_and_a_denial_is_overtaken_by_later_reports():
    plan, done = report("a", "2024-06-01", "2024-06-09", stance="planned"), report("b", "2024-06-10", "2024-06-10")
    assert consensus([plan]).state == "planned"
    assert (consensus([plan, done]).state, day(consensus([plan, done]))) == ("happened", "2024-06-10")
    denial = report("c", "2024-06-11", stance="denied", line="隧道没有坍塌", id="c")
    assert consensus([done, denial]).state == "denied"
    disputed = consensus([done, denial, report("d", "2024-06-12", "2024-06-10")])
    assert disputed.state == "happened"
    assert "没有坍塌" in disputed.disagreement


def test_the_summary_has_the_newest_toll_and_no_today():
    old = report("a", "2024-06-02", "2024-06-02", line="砚山隧道今天坍塌，造成2人死亡")
    new = report("b", "2024-06-03", "2024-06-02", line="砚山隧道昨日坍塌，已致五人遇难")
    agreed = consensus([old, new])
    assert (agreed.summary, agreed.disagreement) == ("砚山隧道坍塌，已致五人遇难", "the reports count 2, 5 people")
