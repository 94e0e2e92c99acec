"""What was secret when it happened stays so, and what is yet to happen is not told."""

from firefight.rules import players_view
from firefight.rules.players.news import players_log

ANNEX = {"name": "Annex", "int": 6, "events": [{"at": 1, "text": "Sirens", "revealed": True}]}


def report_of(table, line):
    table.do(line)
    return table.outcome.report


def test_revealing_someone_does_not_tell_what_befell_them_while_hidden(duel):
    table = duel(thug={"hidden": True})
    report = report_of(table, "wound thug 3")
    table.do("reveal thug")
    assert players_log(table.encounter, [report]) == []


def test_a_revealed_event_is_not_shown_before_it_fires(duel):
    assert players_view(duel(systems=[ANNEX]).encounter).systems == ()


def test_hits_on_someone_hidden_are_scored_as_secret(duel):
    report = report_of(duel(thug={"hidden": True}), "attack rook thug @attack=6,5 @damage=2,2 @stun=1")
    assert {score.secret for score in report.scores if score.to} == {True}
