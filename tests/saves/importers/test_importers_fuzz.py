"""Whatever the text: combatants that `add` takes, or a refusal."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firefight.app.importing import read_pasted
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


def survives(paste, session, text):
    try:
        read_pasted(text, session)
    except Refusal:
        return
    assert all(
        line.text == line.text.encode("utf-8").decode() and "\x1b" not in line.text for line in paste(text).lines
    )


@pytest.mark.parametrize("rules", ["cyberpunk", "shadowrun"])
def test_any_text(request, session, rules):
    paste, own = request.getfixturevalue(rules), session(rules)

    @given(st.sampled_from(OPENINGS), TEXT)
    def check(opening, text):
        survives(paste, own, opening + text)

    check()


@given(st.dictionaries(KEYS, VALUES, max_size=5))
def test_any_json(cyberpunk, session, table):
    survives(cyberpunk, session("cyberpunk"), json.dumps({"ref": 5, "body": 5, **table}))
