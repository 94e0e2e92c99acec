"""Initiative: in the flesh, in the Matrix, in astral space and behind the wheel."""

from firefight.rules.engine.rule_set import Initiative
from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.shadowrun.checks.success_test import stat_term
from firefight.rules.shadowrun.matrix import persona
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import wound_modifier
from firefight.rules.shadowrun.sheet.pools import natural_reaction, rigged_reaction

MANIFEST, ASTRAL, PROJECTING = 10, 20, 15


def initiative(scene: ShadowrunScene, who: Sheet) -> Initiative:
    cars = [scene.now(car) for car in scene.encounter.driven_by(who) if not car.dead]
    base, bonus, dice = _speed(scene, who, driving=bool(cars))
    dice = max(0, min(dice, limits.DICE))
    worst = max(map(wound_modifier, cars), default=0)
    own = (
        *nonzero(Term("wounds", -wound_modifier(who)), Term("vehicle damage", -worst)),
        *roll_terms(who.effects, "init"),
    )
    terms, acts = (base, *nonzero(bonus), *own), base.value + bonus.value > wound_modifier(who) + worst
    kind = f"{base.name} {bonus.name} {dice}"
    if scene.settings.tests == "no-dice":
        return Initiative((*terms, *nonzero(Term(f"{dice}d6 as", dice * 7 // 2))), (), base.value, acts, own, kind)
    return Initiative(terms, (6,) * dice, base.value, acts, own, kind)


def _speed(scene: ShadowrunScene, who: Sheet, *, driving: bool) -> tuple[Term, Term, int]:
    """Reaction or what stands for it, a flat bonus, and the dice."""
    none = Term("", 0)
    if who.ice:
        return Term("rating", who.ice.rating), none, tables.COLORS[scene.system(who.jacked_in).color].ic_dice
    if who.spirit:
        return (
            stat_term(who, "reaction"),
            Term("manifest", MANIFEST) if who.spirit.manifest else Term("astral", ASTRAL),
            1,
        )
    if who.astral == "projecting":
        return Term("twice Intelligence", 2 * who.boosted("intelligence")), Term("astral", PROJECTING), 1
    if who.rig and driving:
        return Term("rigged Reaction", rigged_reaction(who)), none, 1 + who.rig
    if who.deck and who.jacked_in:
        strict = scene.settings.strict_decks
        response = persona.response(who, strict=strict)
        reaction, dice = (natural_reaction(who), 1) if strict else (who.base_reaction, who.initiative_dice)
        return Term("Reaction", reaction + 2 * response), none, dice + response
    return stat_term(who, "reaction"), none, who.initiative_dice + sum(one.initiative_dice for one in who.effects)
