"""Any roll against a number or another's roll, as the table's formulas leave the two sides."""

from functools import partial

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side, mechanics_of
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.engine.triggering import set_off
from firefight.rules.fight.house import Facts, house, house_terms


def sized_up(scene: CyberpunkScene, attacker: Side, *defenders: Side) -> tuple[Side, ...]:
    if not scene.settings.formulas or not isinstance(attacker.who, Sheet):
        return (attacker, *defenders)
    who, facts = (
        attacker.who,
        {**attacker.facts, "kind": attacker.kind, "round": scene.encounter.round, "attacker": attacker.who},
    )
    answers = []
    for side in defenders:
        known = {**facts, **side.facts, "target": side.facts.get("target") or facts.get("target") or side.who}
        if not isinstance(known["target"], Sheet):
            del known["target"]
        if isinstance(side.who, Sheet) and side.kind:
            own = {"skill": None, "skill_level": None, "luck_spent": None, **side.facts, "kind": "defense"}
            if house(side.who, "defends", 1, known, **own):
                answers.append(_rolled_by(side.who, side, {**known, **own}))
                continue
            side = Side(side.terms, stance=side.stance)
        answers.append(side if side.kind else side._replace(terms=house_terms(who, "target_number", side.terms, known)))
    first = defenders[0].who if isinstance(defenders[0].who, Sheet) else None
    return (_rolled_by(who, attacker, {"target": first, **facts}), *answers)


def _rolled_by(who: Sheet, side: Side, facts: Facts) -> Side:
    side = side._replace(terms=house_terms(who, "roll", side.terms, facts))
    if "fumble" not in who.settings.formulas:
        return side
    dice = who.settings.check.sides
    naturals = range(len(dice), sum(dice) + 1)
    return side._replace(
        fumbles_on=frozenset(n for n in naturals if house(who, "fumble", n == len(dice), facts, natural=n))
    )


def roll_off(scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
    """For two sides that have been sized up."""
    contest = mechanics_of(scene).contest(scene, attacker, defender)
    note_fumbles(scene, (attacker, contest.roll), (defender, contest.answer))
    return contest


def note_fumbles(scene: CyberpunkScene, *rolls: tuple[Side, Roll]) -> None:
    for side, roll in rolls:
        if roll.fumbled and isinstance(side.who, Sheet):
            set_off(scene, "fumble", scene.now(side.who), {**side.facts, "kind": side.kind, "attacker": side.who})


def attempt(scene: CyberpunkScene, attacker: Side, defender: Side, chance_of: str = "success") -> Contest:
    """Size the two up, and roll. A preview ends here, with the chance to win."""
    attacker, defender = sized_up(scene, attacker, defender)
    chance = partial(mechanics_of(scene).chance_to_win, scene.encounter, attacker, defender)
    narration.foresee(scene, attacker, defender, lambda: {chance_of: chance()})
    return roll_off(scene, attacker, defender)
