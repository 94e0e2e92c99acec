import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.rules import players_view
from firefight.rules.players.news import players_log
from support.playtest import Playtest

GAMES = {
    "cyberpunk": {
        "stats": {"ref": 7, "body": 7, "int": 7},
        "skill": "handgun",
        "armor": lambda rating: [{"sp": rating}],
        "system": lambda rating: {"int": rating},
    },
    "shadowrun": {
        "stats": {"body": 5, "quickness": 5, "strength": 5, "intelligence": 5, "willpower": 5},
        "skill": "firearms",
        "armor": lambda rating: [{"name": "Coat", "ballistic": rating, "impact": rating}],
        "system": lambda rating: {"template": "Shipping office", "security": rating},
    },
}
WORDS = st.text("abcdefgh", min_size=1, max_size=6).map("Z{}".format)
SECRETS = st.fixed_dictionaries(
    {
        **dict.fromkeys(("note", "lurker", "backup", "event"), WORDS),
        **dict.fromkeys(("body", "skill", "armor", "rating", "tally", "wounds", "backups"), st.integers(2, 8)),
    }
)


def as_players_see_it(game, secret):
    """The view after each command of one scene, and then the log. Only the secrets vary."""
    kit = GAMES[game]
    stats = kit["stats"]
    boss = {"name": "Boss", "stats": {**stats, "body": secret["body"] + 4}, "skills": {kit["skill"]: secret["skill"]}}
    events = [{"at": 1, "text": "Lights dim", "revealed": True}, {"at": 2, "text": secret["event"]}]
    table = Playtest(
        game,
        {"name": "Hero", "side": "crew", "stats": stats, "notes": secret["note"]},
        {**boss, "armor": kit["armor"](secret["armor"]), "notes": secret["note"]},
        {"name": secret["lurker"], "stats": stats, "hidden": True},
        {"name": f"{secret['backup']}x", "stats": stats, "reserve": True, "count": secret["backups"]},
        systems=[{**kit["system"](secret["rating"]), "name": "Net", "events": events}],
        seed=secret["tally"],
    )
    views, reports = [], []
    for line in (
        f"init hero=18 boss=15 #C={secret['skill'] // 2}",
        f"note {secret['note']}",
        f"set net tally {secret['tally']}",
        f"wound boss {secret['wounds']}",
        f"wound #C {secret['wounds']}",
        f"condition boss {secret['note']} mod={secret['skill']}",
        f"roll {secret['rating']}d6",
        "act hero waves",
        "next",
        "wound hero 2",
        "remove #D",
    ):
        table.do(line)
        views.append(players_view(table.encounter))
        reports.append(table.outcome.report)
    return views, players_log(table.encounter, reports)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(one=SECRETS, other=SECRETS)
def test_changing_secrets_alone_changes_neither_the_view_nor_the_log(game, one, other):
    views, log = as_players_see_it(game, one)
    assert (views, log) == as_players_see_it(game, other)
    assert log == ["Round 1", "Lights dim", "Boss is hurt", "Hero: waves", "Hero: wounds 2, stun 0"]


def told(table, *lines):
    reports = []
    for line in lines:
        table.do(line)
        reports.append(table.outcome.report)
    return players_log(table.encounter, reports)


@given(dodge=st.integers(0, 10), sp=st.integers(0, 9), body=st.integers(5, 12))
def test_an_attack_tells_players_nothing_of_the_targets_numbers(duel, dodge, sp, body):
    table = duel(thug={"stats": {"ref": 6, "body": body}, "skills": {"dodge": dodge}, "armor": [{"sp": sp}]})
    assert told(table, "attack rook thug @attack=6,5 @damage=5,5 @stun=1") == ["Rook hits Thug", "Thug is hurt"]


def test_opponents_are_given_in_a_word_and_the_crew_in_boxes(duel):
    table = duel({"name": "Punk", "stun": 1}, {"name": "Goon", "stunned": True}, rook={"wounds": 14})
    view = players_view(table.encounter)
    assert view.opponents == (("Thug", "unhurt"), ("Punk", "hurt"), ("Goon", "down"))
    assert (view.crew[0].wounds, view.crew[0].panel.owed) == (14, ())


def test_the_hidden_are_unknown_until_they_attack(duel):
    table = duel(thug={"hidden": True})
    table.do("init rook=5 thug=9")
    view = players_view(table.encounter)
    assert (view.acting, view.phase, view.next, view.opponents, len(view.timeline)) == (None, None, "Rook", (), 1)
    assert told(table, "act thug creeps closer") == []
    assert told(table, "attack thug rook @attack=1,2") == ["Thug misses Rook"]
    assert players_view(table.encounter).acting == "Thug"


def test_hiding_someone_takes_them_out_of_the_log_too(duel):
    assert told(duel(), "act thug waves", "announce Rain falls", "hide thug") == ["GM: Rain falls"]


def test_the_gm_reveals_a_tally_and_an_event_separately(duel):
    table = duel(systems=[{"name": "Annex", "int": 6, "events": [{"at": 1, "text": "Sirens"}]}])
    table.do("set annex tally 2")
    assert players_view(table.encounter).systems == ()
    table.do("reveal annex 1")
    assert players_view(table.encounter).systems == (("Annex", None, ("Sirens",)),)
    table.do("reveal annex", "hide annex 1")
    assert players_view(table.encounter).systems == (("Annex", 2, ()),)


def test_what_ice_was_seen_to_do_stays_in_the_log_once_it_sleeps(duel):
    table = duel(systems=[{"name": "Annex", "int": 6, "events": [{"at": 1, "ice": "Watchdog"}]}])
    log = told(table, "hack rook annex @hack=4,1", "attack watchdog rook @attack=3,2", "jack-out rook")
    assert "Watchdog hits Rook" in log
