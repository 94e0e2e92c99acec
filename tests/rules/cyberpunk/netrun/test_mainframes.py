import re
from pathlib import Path

import pytest

from support.playtest import Playtest


@pytest.mark.parametrize(
    ("words", "name", "rating"), [("clinic", "Clinic", 6), ("12", "System", 12), ("Lab int=4", "Lab", 4)]
)
def test_a_system_is_added_by_name_or_by_int(run, words, name, rating):
    table = run()
    table.do(f"system {words}", f"set {name} tally 9")
    added = table.encounter.systems[-1]
    assert (added.name, added.int, added.stance) == (name, rating, "active")


def test_the_manual_gives_the_rolls_that_each_shipped_system_takes_to_raise_the_alarm(run):
    manual = (Path(__file__).parents[4] / "docs" / "cyberpunk.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([\w ]+) \| (\d+) \| (\d+) \| (\d+\.\d) \|$", manual, re.MULTILINE)
    shipped = run().library("system").values()
    assert [row[0] for row in rows] == [system["name"] for system in shipped]
    for name, intelligence, alarm, rolls in rows:
        table = Playtest("cyberpunk", {"name": "Vex", "stats": {"int": 9, "ref": 7, "body": 5}}, systems=[name])
        assert table.encounter.systems[0].int == int(intelligence)
        slips, expected = 0, {50: 0, -50: 0}
        while table.shown(name)["stance"] != "active":
            for mod in expected:  # a decker who never needs a reroll, and one who takes them all
                expected[mod] += 1 / table.odds(f'hack vex "{name}" mod={mod}')["tally"]
            table.do(f'hack vex "{name}" @hack=4,1')
            slips += 1
        assert slips == int(alarm)
        assert {f"{average:.1f}" for average in expected.values()} == {rolls}
