"""A setting that is accepted has an effect: changing it changes how at least one of a few scripts plays."""

from functools import cache

import pytest

from firefight.app.session.commands import parse
from firefight.rules import line_text, resolve
from firefight.rules.engine.questions import Unanswered
from firefight.rules.engine.rule_set import rule_set_named
from firefight.rules.players.view import players_view
from firefight.rules.schema.annotations import defaults, fields, shape
from firefight.rules.schema.errors import Refusal
from support.playtest import Playtest

RULES = ("cyberpunk", "cyberpunk-2020", "shadowrun")
GUNS = [
    {"name": "Rifle", "damage": "3d6", "skill": "rifle", "shots": 90, "rof": 30, "clips": {"standard": 1}},
    {"name": "Club", "damage": "2d6", "skill": "melee"},
    {"name": "Frag", "damage": "3d6", "skill": "athletics", "area": True, "shots": 9},
]
PUNK = {
    "stats": {"ref": 9, "body": 9, "int": 8, "tech": 9, "luck": 3},
    "skills": {"rifle": 9, "melee": 6, "first_aid": 9, "interface": 3},
    "weapons": GUNS,
    "armor": [{"sp": 2}, {"name": "Coat", "sp": 2}],
    "deck": {"rating": 1},
}
RUNNER = {
    "stats": {"body": 5, "quickness": 5, "strength": 4, "intelligence": 4, "willpower": 5, "magic": 6},
    "skills": {"firearms": 6, "unarmed_combat": 5, "throwing_weapons": 2, "computer": 6, "sorcery": 6},
    "weapons": [
        {"name": "Rifle", "damage": "7M", "shots": 90, "clips": {"standard": 1}},
        {"name": "Frag", "damage": "10M (-1/m)", "skill": "throwing_weapons", "shots": 9},
    ],
    "armor": [{"ballistic": 3, "impact": 2}, {"name": "Coat", "ballistic": 2, "impact": 2}],
    "spells": [{"name": "Shell", "kind": "armor", "force": 5}],
    "deck": {"mpcp": 4, "response": 3},
}
INIT = "init ace=31 bo=12 cy=3"
BANDS = ("point-blank", "close", "short", "medium", "long", "extreme")
SCRIPTS = (
    f"{INIT}; attack ace bo; attack ace cy; next; attack ace cy; next; next; attack ace bo",
    *(f"attack ace bo range={band}" for band in BANDS),
    "attack ace bo called=head; attack ace cy called=yes",
    f"{INIT}; aim ace; " * 4 + "attack ace bo",
    f"{INIT}; attack ace bo & check ace ref vs 10",
    f"fast-draw ace; init; {INIT}; attack ace bo",
    "attack ace bo bullets=3 range=close; attack ace bo cy bullets=20 range=close",
    "attack ace bo bullets=20 range=close @attack=5 @location=2,2,2,2,2,2,2,2,2,2 @damage=3,3,3,3,3,3",
    "attack ace bo bullets=3 range=close @attack=5 @hits=6 @location=2,2,2 @damage=3,3,3,3,3,3,3,3,3",
    "attack ace bo range=close @attack=6,6; attack ace cy range=close @attack=10,10,3",
    "attack ace bo range=close @attack=1,1 @fumble=7,4; attack ace bo range=close @attack=1 @fumble=7,4",
    "attack ace bo range=close @attack=1,1 @fumble=6,6; reload ace",
    "attack bo ace range=close @attack=6,6",
    "attack ace bo range=extreme mod=-3 @attack=6,1,5",
    "attack ace bo bullets=20 range=medium @attack=5",
    "stun ace 4; downtime 70m",
    "attack ace bo weapon=club @attack=4 @fumble=7; attack ace bo weapon=club @attack=1 @fumble=7,4",
    "attack ace bo range=close called=head @attack=9 @damage=1,1,2",
    "attack ace cy called=head @attack=6,5 @damage=1,1,2",
    "attack ace bo range=close @attack=5 @location=5 @damage=4,4,4; attack ace cy called='left arm' @damage=4,4,4",
    "attack ace bo weapon=club @attack=5 @defense=5; attack ace cy weapon=club; attack ace cy weapon=unarmed",
    f"{INIT}; dodge bo; parry cy; attack ace bo weapon=club; attack ace cy weapon=club @attack=10,9; again",
    *(f"attack ace bo range={band} @attack={dice} @damage=6,6,6" for band in BANDS[3:] for dice in ("2,1", "3,2")),
    "cover bo 30 covers=body,legs,arms; attack ace bo range=close; again; again; again",
    "place ace 0; place bo 0; place cy 9; carry bo ace; attack cy bo",
    "place ace 0; place bo 20; place cy 24; attack ace bo weapon=frag; blast ace bo",
    "wound ace 2; attack ace bo; wound ace 1; stun ace 5; downtime 70m; downtime 2",
    "wound ace 6; downtime 12",
    "wound ace 12; first-aid bo ace @check=6,5; downtime 4",
    "wound ace 14; trauma-team ace; first-aid bo ace",
    "wound ace 10; downtime 25m",
    "wound ace 50; downtime 1m",
    "hack ace vault @hack=1,1; hack ace vault; init",
    "set vault stance passive; hack ace vault",
    "system 9; hack ace #2 @hack=1,1",
    "check ace body vs 8 @check=6,6,6,6,6,3,3,3,3,3",
    "cast ace ace; attack ace bo",
    f"{INIT}; attack ace bo pool=3; next; attack ace bo pool=5",
    "init ace=9 bo=5 cy=3; hold; next; next; next",
    "!attack ace bo; !attack bo ace; !init",
)
TABLE = {"dice": "1d6", "rows": [{"on": "1-6", "at": "left leg", "text": "Ouch"}]}
TOGETHER = {
    "real_rolls": {"dice": "table"},
    "numbers": {"formulas": {"roll": "usual + grit"}, "numbers": {"grit": 0}},
    "tables": {
        "triggers": [{"on": "round", "table": "mishap"}],
        "tables": {"mishap": {**TABLE, "rows": [{"on": "1-6"}]}},
    },
    "ask_pool": {"dice": "table", "real_rolls": ["init"]},
    "jam": {"fumbles": {"dice": "1d6", "rows": [{"on": "1-6", "does": "reliability"}]}},
    "rule_of_six": {"tests": "dice"},
    "die": {"tests": "dice"},
}
"""What some settings need beside them."""
OTHER_VALUES = {
    "real_rolls": [["check"]],
    "numbers": [{"grit": 2}],
    "tables": [{"mishap": {**TABLE, "rows": [{"on": "1-6", "text": "Ouch"}]}}],
    "triggers": [[{"on": "round", "stun": 1}]],
    "locations": [TABLE],
    "fumbles": [{**TABLE, "rows": [{"on": "1-6", "does": "drop"}]}],
    "system_events": [[{"at": 1, "text": "Sirens"}]],
    "unlimited_ammunition": [["standard"]],
    "save_die": ["2d6"],
    "check_dice": ["3d6"],
    "exploding_faces": [0],
    "healing_per_day": [[4, 8]],
    "healing_days": [[3, 3, 3, 3]],
    "wound_modifiers": [[0, 1, 2]],
    "wound_boxes": [[2, 4, 7]],
    "maim_at": [3],
    **{name: [{"0+": 7}] for name in ("btm", "melee_bonus", "layer_bonus")},
}


def changes(rules):
    """Each setting with every other choice, or one other value; and each modifier, range and step by itself."""
    record = rule_set_named(rules).settings
    for name, kind in fields(record).items():
        usual, wanted = defaults(record)[name], shape(kind)
        if name == "formulas":
            texts = dict.fromkeys(record.STEPS, "usual + 3") | {"defends": "0", "fumble": "not usual"}
            yield from ((step, {name: {step: texts[step]}}) for step in record.STEPS)
        elif name == "modifiers":
            yield from ((one, {name: {one: value - 1}}) for one, value in record.RULE_MODIFIERS.items())
        elif name == "ranges":
            yield from ((band, {name: {band: value + 2}}) for band, value in record().in_full()[name].items())
        elif name == "ammunition":
            yield name, {name: {"standard": {"power": 2} if rules == "shadowrun" else {"damage": 2}}}
        elif name in OTHER_VALUES:
            yield from ((name, {name: value}) for value in OTHER_VALUES[name])
        elif wanted.form == "choice":
            yield from ((name, {name: choice}) for choice in wanted.parts if choice != usual)
        else:
            yield name, {name: not usual if wanted.base is bool else usual // 2 + 3 if usual != 4 else 6}


def transcript(rules, script, settings):
    """Commands that a game refuses are passed over. One that starts with ! is asked for, as at the table."""
    sheet = RUNNER if rules == "shadowrun" else PUNK
    system = {"color": "green", "security": 4} if rules == "shadowrun" else {"int": 6}
    people = [{**sheet, "name": "Ace", "side": "crew"}, {**sheet, "name": "Bo"}, {**sheet, "name": "Cy"}]
    table, said = Playtest(rules, *people, systems=[{"name": "Vault", **system}], **settings), []
    for command in script.split("; "):
        try:
            action = parse(table.encounter, command.lstrip("!"))
            outcome = resolve(table.encounter, action, shelves=table.library, ask=command[0] == "!")
            table.encounter = outcome.encounter
            said += map(line_text, outcome.report.lines)
        except Unanswered as unanswered:
            said.append(repr(unanswered.questions))
        except Refusal:
            said.append("refused")
    return said, table.json["combatants"], table.json["timeline"], players_view(table.encounter).opponents


@cache
def usual_transcript(rules, script, name):
    return transcript(rules, script, TOGETHER.get(name, {}))


@pytest.mark.parametrize(
    ("rules", "name", "change"),
    [pytest.param(rules, name, change, id=f"{rules}-{name}") for rules in RULES for name, change in changes(rules)],
)
def test_a_setting_has_an_effect(rules, name, change):
    beside = name if name in TOGETHER else ""
    settings = TOGETHER.get(name, {}) | change
    assert any(transcript(rules, one, settings) != usual_transcript(rules, one, beside) for one in SCRIPTS), change
