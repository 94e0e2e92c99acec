import re
from collections import Counter
from contextlib import suppress
from itertools import product

import icepool
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from firefight.app.session.commands import parse
from firefight.rules import resolve
from firefight.rules.engine.questions import Unanswered
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.checks import odds

BOLT = {"name": "Bolt", "force": 2, "damage": "L", "drain": "L"}
SMALL = {
    "side": "gang",
    "stats": {"body": 1, "strength": 3, "willpower": 1, "magic": 2},
    "skills": {"firearms": 2, "unarmed_combat": 1, "throwing_weapons": 1, "computer": 2, "sorcery": 2},
    "weapons": [{"name": "Gun", "damage": "4L"}],
    "armor": [],
    "spells": [BOLT],
    "karma": 4,
    "deck": {"mpcp": 2, "masking": 8, "programs": {"attack": 2}},
}


def enumerated(table, line):
    """Play a command out for every way that the dice can fall."""
    start = evolve(table.encounter, settings=evolve(table.encounter.settings, dice="table"))
    action, chances = parse(start, line), Counter()
    target = table["Kid"].id

    def play(answers, chance):
        try:
            outcome = resolve(start, evolve(action, answers=answers), ask=True)
        except Unanswered as unanswered:
            asked = unanswered.questions[0]
            if asked.kind == "drain":
                play((*answers, asked.answer([5] * len(asked.sides))), chance)
                return
            for faces, ways in _kinds_of_roll(asked).items():
                play((*answers, asked.answer(faces)), chance * ways / 6 ** len(faces))
            return
        kid = outcome.encounter.combatant(target)
        hits = any(score.kind == "hits" and score.to == target for score in outcome.report.scores)
        chances["success"] += chance * (hits or outcome.report.lines[0].outcome.startswith("SUCCESS"))
        chances["wound"] += chance * bool(kid.hurt or kid.icon)
        chances["tally"] += chance * bool(outcome.encounter.systems[0].tally)

    play((), 1.0)
    return chances


def _kinds_of_roll(asked):
    """Against 6 or less a die is a one, another failure or a success, so one face can stand for each."""
    tn = int(match[1]) if (match := re.search(r"against (\d+)$", asked.text)) else 7
    alike = [face if face == 1 or tn > 6 else tn if face >= tn else 2 for face in range(1, 7)]
    return Counter(product(alike, repeat=len(asked.sides)))


@pytest.mark.parametrize(
    ("mode", "line"),
    [
        ("dice", "check sam firearms vs 4"),
        ("dice", "check sam body vs 15"),
        ("dice", "check sam car vs 4"),
        ("dice", "check sam firearms vs 5 rerolls=2"),
        ("dice", "attack sam kid resist-pool=2"),
        ("dice", "attack sam kid karma=1 resist-karma=2"),
        ("dice", "attack sam kid mod=-2 resist-pool=2 resist-rerolls=1"),
        ("dice", "attack sam kid weapon=unarmed pool=1 resist-karma=3"),
        ("dice", 'blast sam kid damage="5L (-1/m)" distance=1 resist-pool=2'),
        ("dice", "cast sam kid tn=4"),
        ("dice", "hack sam vault tn=4"),
        ("dice", "hack sam kid"),
        ("diceless", "attack sam kid fallback=roll resist-pool=5"),
        ("diceless", "attack sam kid tn=2 resist-pool=2 resist-fallback=roll"),
        ("diceless", "attack sam kid weapon=unarmed fallback=roll defense-fallback=roll"),
        ("diceless", "hack sam vault tn=2"),
        ("no-dice", "attack sam kid fallback=karma"),
        ("no-dice", "hack sam vault tn=2"),
    ],
)
def test_the_odds_are_what_the_rules_give_over_every_roll(fight, mode, line):
    table = fight(SMALL, {**SMALL, "jacked_in": "Vault"}, {"security": 2}, tests=mode)
    chances, played = table.odds(line), enumerated(table, line)
    assert chances == pytest.approx({name: played[name] for name in chances}, abs=1e-6)


def test_a_probe_counts_in_the_chance_of_a_tally(fight):
    vault = {"security": 1, "ice": [{"name": "Eye", "rating": 2, "probe": True}], "events": [{"at": 1, "ice": "Eye"}]}
    table = fight(SMALL, vault=vault)
    table.do("jack-in sam vault", "set vault tally 1", "set vault tally 0")
    assert table.odds("hack sam vault")["tally"] == pytest.approx(enumerated(table, "hack sam vault")["tally"])


@pytest.mark.parametrize("tn", [2, 4, 6, 7, 9, 13])
def test_icepool_agrees_on_a_full_sized_shot(fight, tn):
    def successes(dice, tn):
        return dice @ icepool.d6.explode(depth=3).map(lambda total: int(total >= tn))

    def outcome(attack, body, pool):
        return "miss" if not attack or pool > attack else "nothing" if attack - body - pool <= -4 else "wound"

    second_opinion = icepool.map(outcome, successes(12, tn), successes(5, 4), successes(5, 4))
    expected = {"success": 1 - second_opinion.probability("miss"), "wound": second_opinion.probability("wound")}
    chances = fight(tests="dice").odds(f"attack sam kid tn={tn} pool=4 resist-pool=5")
    assert chances == pytest.approx({name: float(chance) for name, chance in expected.items()}, abs=1e-6)


def test_a_blast_that_reaches_nobody_has_no_chance(fight):
    assert fight().odds("blast sam kid distance=12") == {"success": 0, "wound": 0}


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (
            "attack sam kid pool=4 resist-pool=4",
            "Serious; Sam: 1 more pool die makes it Deadly; Kid: 2 more pool dice make it Moderate",
        ),
        ("attack sam kid pool=7 resist-pool=7", "Serious; Sam: 1 Karma makes it Deadly"),
        ("attack sam kid range=extreme", "A miss; Sam: 1 more pool die makes it Moderate; Sam may still roll"),
        ("attack sam kid tn=8 resist-pool=5", "A clean miss; Sam: 1 more pool die makes it no damage"),
        ("attack kid sam", "A miss; Kid: 1 more pool die makes it Moderate"),
        ("attack sam kid weapon=unarmed defense-pool=2", "A counterblow, Serious Stun before resistance; Sam: 2 more"),
        ("hack sam vault", "Succeeds; tally +2"),
        ("hack sam vault files", "Fails; 2 more pool dice make it succeed; Sam may still roll; tally +2"),
    ],
)
def test_the_preview_gives_the_outcome_and_what_would_change_it(fight, line, verdict):
    assert fight().preview(line).startswith(verdict)


def test_the_preview_offers_no_roll_for_a_resistance_that_will_not_be_needed(fight):
    assert "may still" not in fight().preview("attack kid sam")


def test_the_preview_covers_each_target(fight):
    lines = fight(scatter=False, others=[{"name": "Lee"}]).preview("blast sam kid lee distance=0,3").splitlines()
    assert lines[0].startswith("Kid: Deadly")
    assert lines[1] == "Lee: Serious"


def test_the_preview_of_a_spell_gives_the_drain(fight):
    table = fight({"stats": {"magic": 6}, "spells": [{**BOLT, "force": 6, "drain": "D"}]})
    assert "Sam resists drain: Willpower 5 vs half Force 3: Serious Stun" in table.preview("cast sam kid")


@pytest.mark.parametrize(
    "line", ["attack sam kid", "attack sam kid weapon=sword", "hack sam vault", "check sam body vs 4"]
)
def test_a_preview_counts_no_dice_until_the_odds_are_asked_for(fight, monkeypatch, line):
    monkeypatch.setattr(odds, "_together", None)
    assert " vs " in fight(tests="dice").preview(line)


@given(
    weapon=st.sampled_from(["pistol", "rifle", "sword", "unarmed", "grenade"]),
    pool=st.integers(0, 5),
    resist=st.integers(0, 7),
    mod=st.integers(-3, 6),
)
def test_with_no_dice_the_preview_and_each_of_its_hints_come_true(fight, weapon, pool, resist, mod):
    def played(pool, karma=0):
        table = fight(scatter=False)
        table.do(f"attack sam kid weapon={weapon} pool={pool} karma={karma} resist-pool={resist} mod={mod}")
        return table["Kid"].wounds + table["Kid"].stun

    def boxes(words):
        return {"Light": 1, "Moderate": 3, "Serious": 6, "Deadly": 10}.get(words.split()[0], 0)

    line = f"attack sam kid weapon={weapon} pool={pool} resist-pool={resist} mod={mod}"
    verdict, *hints = fight(scatter=False).preview(line).splitlines()[0].split("; ")
    assert played(pool) == boxes(verdict)
    for hint in hints:
        if match := re.fullmatch(r"Sam: (\d+) more pool di\w+ makes? it (.+)", hint):
            assert played(pool + int(match[1])) == boxes(match[2])
            assert played(pool + int(match[1]) - 1) == boxes(verdict)
        if match := re.fullmatch(r"Sam: (\d+) Karma makes it (.+)", hint):
            assert played(pool, int(match[1])) == boxes(match[2])


COMMANDS = st.builds(
    "{} {}".format,
    st.sampled_from(
        [
            *("attack sam kid", "attack kid sam", "attack sam kid weapon=rifle bullets=4", "blast sam kid sam"),
            *("attack sam kid weapon=sword", "attack kid sam weapon=unarmed", "cast sam kid", "hack sam vault"),
        ]
    ),
    st.sampled_from(["", "pool=2", "karma=2", "resist-pool=4", "rerolls=1", "fallback=roll", "fallback=karma"]),
) | st.sampled_from(["next", "hold", "aim sam", "damage sam 6S Stun", "heal kid 5", "rest sam"])


@given(st.sampled_from(["diceless", "no-dice", "dice"]), st.lists(COMMANDS, max_size=12))
def test_boxes_pools_and_karma_stay_in_range_whatever_is_played(fight, mode, lines):
    standing = {"attack_pool": 3, "resist_pool": 5}
    table = fight({**standing, "stats": {"magic": 4}, "spells": ["Mind spike"], "magic_pool": 4}, standing, tests=mode)
    for line in lines:
        with suppress(Refusal):
            table.do(line)
        for who in table.encounter.combatants:
            assert 0 <= who.stun <= 10
            assert 0 <= who.karma <= who.karma + who.karma_lent <= 3
            assert all(
                0 <= who.spent.get(pool, 0) <= size for pool, size in (("combat", 7), ("magic", 4), ("hacking", 3))
            )
            assert who.dead or 0 <= who.wounds <= 15
    assert mode != "no-dice" or table.encounter.rolls == 0
