"""Resisting damage, and staging it."""

from collections.abc import Iterator, Sequence

from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.house import house
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.settings import marked_as_house
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.checks import attack_log
from firefight.rules.shadowrun.checks.options import Effort
from firefight.rules.shadowrun.checks.success_test import Test, no_test, stat_term, successes_text, take
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import inflict
from firefight.rules.shadowrun.sheet.damage_codes import NO_MEANS, Damage, Means, Staging, raised, staged
from firefight.rules.shadowrun.sheet.pools import stake

ELEMENTS = ("fire", "water", "ice", "lightning", "acid")


def must_have_bodies(targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is IC and has no body. Use hack on it, or wound to mark its boxes.")


def power_less(damage: Damage, armor: Term) -> tuple[Term, ...]:
    return (Term("Power", damage.power), *nonzero(Term(armor.name, -armor.value)))


def resistance(who: Sheet, damage: Damage, armor: Term, effort: Effort, kept: int = 0) -> Test:
    """Body + pool against Power - armor, with no wound modifier."""
    staked = stake(who, "combat", effort.pool, who.resist_pool, kept=kept)
    label, against = f"{who.name} resists {damage}", (*power_less(damage, armor), *roll_terms(who.effects, "resist"))
    return effort.test(who, "resist", label, stat_term(who, "body"), against, staked)


def brace(
    scene: ShadowrunScene, who: Sheet, damage: Damage, armor: Term, means: Means, effort: Effort, kept: int = 0
) -> tuple[Damage, Test]:
    """The damage that this target has to resist, and their test. What cannot harm them arrives at no level."""
    if why := _proof_against(who, damage, armor, means):
        return damage._replace(level=0), unharmed(who, why)
    if who.vehicle:
        return _brace_vehicle(scene, who, damage, means, effort)
    if is_vulnerable(who, means.substance):
        damage = damage._replace(level=raised(damage.level, 1))
    armor = max(armor, *_natural_armor(who, means), key=lambda term: term.value) if who.powers or who.spirit else armor
    helpless = effort._replace(pool=0) if who.astral == "projecting" else effort
    if not who.settings.formulas:
        return damage, resistance(who, damage, armor, helpless, kept)._replace(means=means)
    facts = {**means.known(), "target": who, "base": damage.level}
    damage = damage._replace(power=max(0, house(who, "power", damage.power, {"full_power": damage.power, **facts})))
    rating = max(0, house(who, "armor", armor.value, facts))
    test = resistance(who, damage, Term(marked_as_house(armor.name, rating != armor.value), rating), helpless, kept)
    return damage, test._replace(means=means, facts={**facts, "armor": rating, "power": damage.power})


def unharmed(who: Sheet, why: str) -> Test:
    """This test stands in for resisting something harmless, so that nothing is spent on it."""
    return no_test(who, "resist", "is unharmed", why)


def is_vulnerable(who: Sheet, substance: str) -> bool:
    return any(power.against == substance for power in who.powers_of("vulnerability"))


def _proof_against(who: Sheet, damage: Damage, armor: Term, means: Means) -> str:
    if who.spirit and who.only_astral and not means.magical:
        return "only magic reaches an astral spirit"
    if who.vehicle:
        if damage.stun or (damage.level == 1 and not means.anti_vehicle):
            return f"a vehicle ignores {'Stun' if damage.stun else 'Light'} damage"
        return _stopped(means.power, who.vehicle.armor)
    hardened = [armor.value if power.rating is None else power.rating for power in who.powers_of("hardened-armor")]
    return _stopped(means.power, max(hardened)) if means.kind and hardened else ""


def _stopped(power: int, armor: int) -> str:
    return f"hardened armor {armor} stops Power {power}" if power <= armor else ""


def _natural_armor(who: Sheet, means: Means) -> Iterator[Term]:
    """A manifest spirit has twice its Force against guns and blasts. An immunity is 2E, or E against the elements."""
    yield Term("twice Force", 2 * who.force if means.kind in ("shot", "blast") and not means.magical else 0)
    yield from (
        Term("hardened armor", power.rating or 0 if means.kind else 0) for power in who.powers_of("hardened-armor")
    )
    for power in who.powers_of("immunity"):
        if power.against == "weapons":
            yield Term("immunity", 2 * who.rating_of(power) if means.kind and not means.magical else 0)
        elif means.substance and (
            power.against == means.substance or (power.against == "elements" and means.substance in ELEMENTS)
        ):
            yield Term("immunity", who.rating_of(power))


def _brace_vehicle(
    scene: ShadowrunScene, who: Sheet, damage: Damage, means: Means, effort: Effort
) -> tuple[Damage, Test]:
    """Body + half armor + Control Pool, against Power - Body - armor. Most weapons do a level less."""
    assert who.vehicle
    car, driver = who.vehicle, scene.encounter.combatant(who.driver)
    damage = damage if means.anti_vehicle else damage._replace(level=damage.level - 1)
    against = (
        Term("Power", damage.power),
        *nonzero(Term("Body", -car.body if not means.anti_vehicle else 0), Term("armor", -car.armor)),
    )
    payer = scene.now(driver or who)
    staked = stake(payer, "control", effort.pool, payer.resist_pool)._replace(owner=payer.id)
    test = effort.test(who, "resist", f"{who.name} resists {damage}", Term("Body", car.body), against, staked)
    return damage, test._replace(helps=(Term("half armor", car.armor // 2),))


def soaked(scene: ShadowrunScene, test: Test, level: int) -> tuple[int, int]:
    """The level left when resistance is a step of its own, at one less for each 2 successes; and those successes."""
    scored = take(scene, test).successes
    if level:
        attack_log.staging(scene, f"Resisted with {successes_text(scored)}", level, staged(level, -scored))
    return staged(level, -scored), scored


def soak(
    scene: ShadowrunScene,
    test: Test,
    damage: Damage,
    by: Sheet | None = None,
    means: Means = NO_MEANS,
    staging: Staging | None = None,
) -> str:
    """Resist, mark what is left, and say in a few words what came of it."""
    assert isinstance(test.who, Sheet)
    level, resisted = soaked(scene, test, damage.level)
    staging = (staging or Staging(damage.level, 0, 0))._replace(resisted=resisted)
    return inflict(scene, test.who, level, stun=damage.stun, by=by, means=means, staging=staging)
