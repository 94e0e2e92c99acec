"""The powers that a critter turns on someone. Those that work by themselves are part of the rules that they change."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve

from firefight.rules.commands.params import TARGETS, last_used
from firefight.rules.engine import effects
from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.bodies import HOSTAGE
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import WHO, Param, ToPlayers, Verb, of_actor
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks import attack_log
from firefight.rules.shadowrun.checks.odds import chance_to_pass
from firefight.rules.shadowrun.checks.options import Options, options_from
from firefight.rules.shadowrun.checks.params import EFFORT, FALLBACK, KARMA, MAGIC, POOL, for_test
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import contest, foresee_working
from firefight.rules.shadowrun.checks.success_test import Test, allow, no_test, skill_term, stat_term, take
from firefight.rules.shadowrun.combat.damage_resistance import resistance, soak
from firefight.rules.shadowrun.combat.melee import attacker_lands
from firefight.rules.shadowrun.magic.spirits import join_the_fight
from firefight.rules.shadowrun.sheet.awakened import Power
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.damage_codes import Damage, level_of
from firefight.rules.shadowrun.sheet.pools import stake, standing_choice
from firefight.rules.shadowrun.sheet.tables import MELEE_SKILLS

ENGULFED = "engulfed"


def usable(who: Sheet) -> list[Power]:
    return [power for kind in _RULES for power in who.powers_of(kind)]


def use_power(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], power: str = "", **given: Any) -> None:
    if not (known := usable(who)):
        raise Refusal(f"{who.name} has no power to turn on anyone. Add one to the sheet with the editor.")
    chosen, options = next((one for one in known if one.name == power), known[0]), options_from(given)
    if unfit := [one for one in targets if one.dead or not one.is_person or one.id == who.id]:
        raise Refusal(f"{chosen.name} does nothing to {names(unfit)}. Pick someone else who is alive.")
    if who.only_astral and not all(one.sees_astrally for one in targets):
        raise Refusal(f"{who.name} is astral. Use manifest first.")
    effects.must_be_able(scene, who, "attack", targets)
    headline = attack_log.opening(scene, who, targets, chosen.name)
    turn_on(scene, who, targets, chosen.name, melee=chosen.kind == "engulf")
    spend_action(scene, who, COMPLEX)
    results = [_RULES[chosen.kind](scene, scene.now(who), chosen, scene.now(one), options) for one in targets]
    for target in targets:
        scene.tell(f"{who.name} turns a power on {target.name}", who, target)
    attack_log.closing(scene, headline, targets, results)
    join_the_fight(scene, who)


def _essence(who: Sheet, power: Power) -> Term:
    return Term("Essence" if power.rating is None else power.name, who.rating_of(power))


def _fear(scene: ShadowrunScene, who: Sheet, power: Power, target: Sheet, options: Options) -> str:
    """A contest of Essence and Willpower. The victim flees a turn for each net success."""
    essence, will = _essence(who, power), stat_term(target, "willpower")
    test = options.own.test(who, "attack", who.name, essence, (will, *hindrances(who, "spell")))
    net = contest(scene, test, options.resist.test(target, "resist", f"{target.name} resists", will, (essence,)))
    if net <= 0:
        return "RESISTED"
    effects.give(scene, target, Effect(name="fleeing", forbids=("attack",), rounds=net))
    return f"FLEES for {counted(net, 'turn')}"


def _confusion(scene: ShadowrunScene, who: Sheet, power: Power, target: Sheet, options: Options) -> str:
    effects.give(scene, target, Effect(name="confused", mod=who.rating_of(power), source=who.id))
    return f"CONFUSED, +{who.rating_of(power)} to target numbers"


def _accident(scene: ShadowrunScene, who: Sheet, power: Power, target: Sheet, options: Options) -> str:
    """The victim tests the better of Quickness and Intelligence against Essence, or loses an action."""
    best = max((stat_term(target, name) for name in ("quickness", "intelligence")), key=lambda term: term.value)
    test = options.resist.test(target, "resist", target.name, best, (_essence(who, power),))
    scene.foresee(test.line(), odds=lambda: {"success": 1 - chance_to_pass(test, scene.settings.tests)})
    if take(scene, test).successes:
        return "AVOIDED"
    effects.give(scene, target, Effect(name="stumbling", forbids=("act",), turns=1))
    return "LOSES AN ACTION"


def _breath(scene: ShadowrunScene, who: Sheet, power: Power, target: Sheet, options: Options) -> str:
    """A breath does (Essence)S Stun, and armor does not help."""
    code = Damage(who.rating_of(power), level_of(power.damage or "S"), power.stun is not False)
    test = resistance(target, code, Term("", 0), options.resist)
    return soak(scene, test, code, who)


def _engulf(scene: ShadowrunScene, who: Sheet, power: Power, target: Sheet, options: Options) -> str:
    """Melee with Quickness. The victim resists its code now, and on each of the creature's phases."""
    melee = who.settings.term("melee", "melee")
    attack = options.own.test(
        who, "attack", who.name, stat_term(who, "quickness"), (melee, *hindrances(who, "attack", "melee"))
    )
    guard = max((skill_term(target, name) for name in MELEE_SKILLS), key=lambda term: term.value)
    staked = stake(target, "combat", options.defense.pool, standing_choice(target, "defense"), guard)
    defense = options.defense.test(
        target, "defense", f"{target.name} parries", guard, (melee, *hindrances(target, "defense", "melee")), staked
    )
    defense = no_test(target, "defense", "cannot parry", "helpless") if target.down else defense
    allow(scene, attack, defense)
    foresee_working(scene, attack, defense, attacker_lands)
    if not attacker_lands(take(scene, attack), take(scene, defense)):
        return "MISS"
    code = Damage(who.rating_of(power), level_of(power.damage or "M"), power.stun is not False)
    effects.give(
        scene,
        target,
        Effect(name=ENGULFED, forbids=("move",), damage=(str(code),), damage_kind="internal", source=who.id),
    )
    return f"ENGULFED, {soak(scene, resistance(scene.now(target), code, Term('', 0), options.resist), code, who)}"


_RULES: Mapping[str, Callable[[ShadowrunScene, Sheet, Power, Sheet, Options], str]] = {
    **{"fear": _fear, "confusion": _confusion, "accident": _accident},
    **{"breath": _breath, "engulf": _engulf},
}


def squeeze(scene: ShadowrunScene, who: Sheet) -> None:
    """As a creature's phase begins, whoever it has engulfed is due to suffer for it."""
    for victim in scene.combatants:
        if any(held.name == ENGULFED and held.source == who.id for held in victim.conditions):
            due = (evolve(held, due=True, age=1) if held.name == ENGULFED else held for held in victim.conditions)
            scene.change(victim, conditions=tuple(due))


def escape(scene: ShadowrunScene, who: Sheet, **given: Any) -> None:
    """Strength must outscore the creature's Essence, or a captor's Strength, both against 4."""
    grip = next((held for held in who.conditions if held.name in (ENGULFED, HOSTAGE.name) and held.source), None)
    holder = scene.encounter.combatant(grip.source) if grip else None
    if grip is None or holder is None:
        raise Refusal(f"Nothing has engulfed or seized {who.name}. Use clear for a condition that you gave by hand.")
    headline = scene.headline(f"{who.name} struggles with {holder.name}")
    spend_action(scene, who, COMPLEX)
    four, creature = Term("TN", 4), scene.now(holder)
    test = options_from(given).own.test(
        who, "check", who.name, stat_term(who, "strength"), (four, *hindrances(who, "check"))
    )
    essence = _essence(creature, next(iter(creature.powers_of("engulf")), Power(name="Engulf", kind="engulf")))
    hold = essence if grip.name == ENGULFED else stat_term(creature, "strength")
    free = contest(scene, test, Test(creature, "defense", creature.name, hold, (four,))) > 0
    effects.end(scene, who, [grip] if free else [], quietly=True)
    scene.conclude(headline, "FREE" if free else "still held", "good" if free else "bad")


def regenerate(scene: ShadowrunScene) -> None:
    """A regenerating creature loses all its wounds as each turn starts."""
    for who in scene.combatants:
        if who.wounds and not who.dead and who.powers_of("regeneration"):
            scene.change(who, wounds=0)
            scene.say(f"{who.name} regenerates", outcome="no wounds", tone="warning")
            tell_state(scene, who)


_powers = of_actor(lambda who: [power.name for power in usable(who)])
_POWER = (
    WHO,
    TARGETS,
    Param("power", "choice", "which power", key="p", options=_powers, likely=last_used("power", _powers)),
    *(*EFFORT, *for_test("resist", "e", POOL, KARMA, FALLBACK), *for_test("defense", "d", POOL)),
)
VERBS = (
    Verb(
        "power",
        "Turn a critter's power on someone",
        use_power,
        _POWER,
        "B",
        MAGIC,
        offers=(ToPlayers("Power: {}", ("targets",), "power", rank=3),),
        suits=usable,
        hint=9,
        repeats=True,
    ),
    Verb(
        "escape",
        "Get free of a captor, or of what has engulfed them",
        escape,
        (WHO, *EFFORT),
        "",
        MAGIC,
        offers=(ToPlayers("Break free", ("karma",), rank=1),),
        suits=lambda who: who.has(ENGULFED) or who.has(HOSTAGE.name),
    ),
)
