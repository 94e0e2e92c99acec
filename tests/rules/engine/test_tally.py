import pytest

from firefight.rules import Refusal

SLIP = "hack rook annex @hack=4,1"
GUARDS = {"name": "Guard", "count": 2, "reserve": True}


@pytest.fixture
def annex(duel):
    return lambda *events, others=(): duel(*others, systems=[{"name": "Annex", "int": 6, "events": [*events]}])


def test_every_step_that_is_passed_fires_once_and_in_order(annex):
    table = annex({"at": 3, "text": "Third"}, {"at": 1, "text": "First"}, {"at": 5, "text": "Fifth"})
    assert table.do("set annex tally 4").splitlines()[1:] == ["Annex at 1: First", "Annex at 3: Third"]
    assert table.do("set annex tally 0", "set annex tally 5").splitlines()[1:] == ["Annex at 5: Fifth"]
    assert table.shown("Annex")["fired"] == [1, 3, 5]


def test_an_event_changes_the_stance_and_modifies_later_tasks(annex):
    table = annex({"at": 1, "stance": "aware", "modifier": -2})
    table.do(SLIP)
    assert "- line 2 = 5 vs INT 6: aware" in table.preview("hack rook annex")


def test_ice_is_launched_onto_the_timeline_and_sleeps_while_nobody_is_in(annex):
    table = annex({"at": 1, "ice": "Watchdog"})
    table.do("init rook=9 thug=1", f"{SLIP} @init=1")
    assert [slot["name"] for slot in table.json["timeline"]] == ["Rook", "Watchdog", "Thug"]
    table.do("jack-out rook")
    assert [slot["name"] for slot in table.json["timeline"]] == ["Rook", "Thug"]
    table.do("jack-in rook annex @init=2")
    assert [turn.phase for turn in table["Watchdog"].turns] == [8]


def test_a_trace_counts_down_in_rounds_and_a_slower_one_does_not_replace_it(annex):
    table = annex({"at": 1, "trace": 2}, {"at": 2, "trace": 5})
    assert "1 round left" in table.do("init", SLIP, SLIP, "init")
    assert "complete" in table.do("init")
    assert "complete" not in table.do("init")


def test_a_dump_throws_the_deckers_out_and_loses_the_trace_but_not_the_tally(annex):
    table = annex({"at": 1, "trace": 3}, {"at": 2, "dump": True})
    table.do(SLIP, SLIP)
    assert (table["Rook"].jacked_in, table.shown("Annex")["trace"], table.shown("Annex")["tally"]) == (None, None, 2)


@pytest.mark.parametrize("name", ["Guard", "next"])
def test_an_event_sends_a_reserve_into_the_firefight(annex, name):
    table = annex({"at": 1, "reserve": name}, others=[GUARDS])
    table.do("init rook=9 thug=1", f"{SLIP} @init=1")
    assert [slot["name"] for slot in table.json["timeline"]] == ["Rook", "Guard 1", "Guard 2", "Thug"]


def test_a_reserve_that_has_gone_is_a_warning_and_not_a_refusal(annex):
    table = annex({"at": 1, "reserve": "Guard"}, others=[GUARDS])
    assert "Nobody is waiting" in table.do("remove guard", SLIP)


def test_each_system_keeps_its_own_tally(annex):
    table = annex()
    table.do("system clinic", SLIP, "hack rook clinic @hack=3,2")
    assert [system["tally"] for system in table.json["systems"]] == [1, 0]
    assert table.shown("Rook")["jacked_in"] == "Clinic"


def test_removing_a_system_takes_its_ice_and_frees_its_deckers(annex):
    table = annex({"at": 1, "ice": "Watchdog"})
    table.do(SLIP, "remove annex")
    assert [(who.name, who.jacked_in) for who in table.encounter.combatants] == [("Rook", None), ("Thug", None)]


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ({"explode": True}, "not a key"),
        ({"stance": "angry"}, "no stance"),
        ({"ice": "Kraken"}, "no ICE"),
        ({"reserve": "Cavalry"}, "nobody in reserve"),
    ],
)
def test_a_bad_event_is_refused_on_loading_with_its_place(annex, effect, cause):
    with pytest.raises(Refusal, match=rf'system "Annex".* at 2: .*{cause}'):
        annex({"at": 2, **effect})
