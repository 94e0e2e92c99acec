"""Whatever the text: combatants that `add` takes, or a refusal."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firefight.app.session.importing import Source, read_sources
from firefight.rules import Refusal

PIECES = (
    *("REF ", "BODY ", "INT", "BTM -", "B", "Q", "Essence ", "B Q S C I W\n", "REF BODY MA\n", "Init: ", "Karma "),
    *("Skills: ", "Gear: ", "Weapons: ", "Armor: ", "Spells: ", "Damage: ", "Side: ", "Count: ", "# ", "- ", "  - "),
    *("Handgun ", "Knife", "Jacket", "SP", "EV", "P ", "2d6", "9M", "6M2", "5/3", "Stun", "Manaball ", "MPCP ", "x"),
    *("0", "4", "12", "999", "9" * 30, "٣", "²", "İ", "\x1b", "\ud800", "\n", "\n", *' ,;:/|()[]+-."\t'),
)
OPENINGS = (
    *("", "Ash (REF 7, BODY 6) ", "Birch: B4 Q4 I3\n"),
    *("Name,REF,BODY,B,Q,Count,Side,Weapon,Damage,Shots,Armor,SP\nAsh,5,5,", "Name;B;Q;Skills;Damage;Armor\nAsh;4;4;"),
)
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)
KEYS = st.sampled_from(
    [
        "name",
        "value",
        "stats",
        "skills",
        "weapons",
        "damage",
        "armor",
        "layers",
        "torso",
        "gear",
        "shots",
        "count",
        "int",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


def is_read(paste, session, text):
    try:
        read_sources([Source("", text)], *session)
    except Refusal:
        return False
    pasted = paste(text)
    assert pasted.added
    assert all(line.text == line.text.encode("utf-8").decode() and "\x1b" not in line.text for line in pasted.lines)
    return True


@pytest.mark.parametrize("rules", ["cyberpunk", "shadowrun"])
def test_any_text(request, session, rules):
    paste, own, read = request.getfixturevalue(rules), session(rules), []

    @given(st.sampled_from(OPENINGS), TEXT)
    def check(opening, text):
        read.append(is_read(paste, own, opening + text))

    check()
    assert sum(read) > len(read) / 10


@pytest.mark.parametrize(("rules", "block"), [("cyberpunk", "Ash (REF 7, BODY 6)"), ("shadowrun", "Ash: B6 Q4 I3")])
def test_noise_among_the_gear_never_costs_a_stat_block_its_stats(request, rules, block):
    paste = request.getfixturevalue(rules)

    @given(st.text("abcxyz0123456789 ,;/()+-.²İ", max_size=30))
    def check(noise):
        who = paste(f"{block}\nGear: rope, {noise}").who
        assert (who.name, who.stats["body"]) == ("Ash", 6)

    check()


def test_any_json(cyberpunk, session):
    read = []

    @given(st.dictionaries(KEYS, VALUES, max_size=5))
    def check(table):
        read.append(is_read(cyberpunk, session("cyberpunk"), json.dumps({"ref": 5, "body": 5, **table})))

    check()
    assert sum(read) > len(read) / 2
