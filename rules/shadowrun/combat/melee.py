"""Melee: both sides test, and either can land the blow."""

from firefight.rules.engine.attacking import turn_on
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.shadowrun.checks import attack_log, battlefield, previews
from firefight.rules.shadowrun.checks.options import Effort, Options, warn_of_unused
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.success_test import Result, Test, allow, no_test, skill_term, take
from firefight.rules.shadowrun.combat.damage_resistance import brace, soak
from firefight.rules.shadowrun.combat.weapons import (
    against_spirits,
    circumstances,
    facts_of,
    fittings,
    means_of,
    take_in_hand,
    use,
    wielded,
)
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import Hit, hindrances
from firefight.rules.shadowrun.sheet.damage_codes import MISS, Damage, Means, Staging, raised, staged
from firefight.rules.shadowrun.sheet.gear import Weapon
from firefight.rules.shadowrun.sheet.pools import stake, standing_choice

AURA = 2


def attacker_lands(attack: Result, defense: Result) -> bool:
    """Ties go to the attacker, but no successes on either side is no blow."""
    return attack.successes >= max(1, defense.successes)


def blow_level(base: int, attack: Result, defense: Result, resist: Result) -> int:
    """Net successes stage the blow up, to Deadly at most, and only then does resistance stage it down."""
    if not attacker_lands(attack, defense):
        return MISS
    return staged(staged(base, attack.successes - defense.successes), -resist.successes)


def parrying_weapon(who: Sheet) -> Weapon:
    return who.weapon() if who.weapon().melee and not (who.out or who.weapon().dropped) else who.bare_hands


def melee(scene: ShadowrunScene, who: Sheet, target: Sheet, options: Options) -> None:
    weapon = who.weapon(options.weapon)
    parry = parrying_weapon(target)
    headline = attack_log.opening(scene, who, [target], weapon.name)
    turn_on(scene, who, [target], f"the {weapon.name}" if weapon in who.weapons else "a blow", melee=True)
    warn_of_unused(scene, options, "melee", "range", "mode", "distance")
    use(scene, who, weapon)
    take_in_hand(scene, who, weapon)
    spend_action(scene, who, COMPLEX)

    blow, counter = _blow(who, weapon), _blow(target, parry)
    blow = blow._replace(level=raised(blow.level, options.called))
    attack = _swing(scene, who, target, "attack", weapon, parry, options)
    defense = _defense(scene, target, who, parry, weapon, options)
    means = _means(who, weapon, blow)
    blow, resist = brace(scene, target, blow, Term("impact", target.impact), means, options.resist, defense.stake.dice)
    allow(scene, attack, defense, resist)
    previews.foresee(scene, [previews.of_melee(attack, defense, resist, blow, counter, blow_level)])

    struck, parried = take(scene, attack), take(scene, defense)
    scores = struck.successes, parried.successes
    if attacker_lands(struck, parried):
        harm = _land(scene, who, target, blow, scores, resist, means)
        attack_log.closing(scene, headline, [target], [f"HIT, {harm}"])
    elif parried.successes:
        attack_log.countered(scene, who, target)
        means = _means(target, parry, counter)
        counter, resist = brace(scene, scene.now(who), counter, Term("impact", who.impact), means, Effort())
        harm = _land(scene, target, who, counter, scores[::-1], resist, means)
        attack_log.closing(scene, headline, [who], [f"COUNTERED, {who.name} takes {harm}"])
    else:
        attack_log.miss(scene, headline, who, target, "no blow lands")


def _blow(who: Sheet, weapon: Weapon) -> Damage:
    damage = wielded(who, weapon)
    return damage._replace(power=damage.power + (AURA if who.powers_of("aura") else 0))


def _means(who: Sheet, weapon: Weapon, blow: Damage) -> Means:
    strength = who.boosted("strength") if who.spirit or "strength" in who.stats else blow.power
    return means_of(who, weapon, "melee", blow.power, strength)


def _swing(
    scene: ShadowrunScene,
    who: Sheet,
    foe: Sheet,
    kind: str,
    weapon: Weapon,
    other: Weapon,
    options: Options,
    kept: int = 0,
) -> Test:
    """Skill + pool against 4. The difference in reach helps one side as much as it hinders the other."""
    skill, reach = skill_term(who, weapon.skill), (other.reach or 0) - (weapon.reach or 0)
    against = (
        scene.settings.term("melee", "melee"),
        *fittings(scene, weapon, options),
        *nonzero(Term("reach", reach), scene.settings.term("called", "called", options.called)),
        *nonzero(battlefield.outnumbering(scene.encounter, who, foe)),
        *(battlefield.exposure(scene, foe, "melee", options.named) if kind == "attack" else ()),
        *battlefield.sight_of(scene, who, foe, melee=True),
        *hindrances(who, kind, "melee", weapon.skill, named=options.named),
    )
    staked = stake(who, "combat", options.own.pool, standing_choice(who, kind), skill, kept)
    label = f"{who.name} parries, {weapon.name}" if kind == "defense" else f"{who.name}, {weapon.name}"
    test = options.own.test(who, kind, label, skill, against, staked, circumstances(scene, options, weapon))
    return against_spirits(
        test._replace(
            helps=(Term("focus", who.focus_dice("weapon", weapon.name)),),
            facts=facts_of(who, weapon, target=foe, attack="melee"),
        ),
        who,
        weapon,
        foe,
    )


def _defense(scene: ShadowrunScene, who: Sheet, foe: Sheet, parry: Weapon, other: Weapon, options: Options) -> Test:
    """A standing choice gives way to the pool that the command keeps for resistance."""
    barred = who.barred_from("defend")
    states = {"unconscious": who.out, "a vehicle": who.vehicle, "projecting": who.astral == "projecting"}
    if why := next((state for state, holds in states.items() if holds), who.left or (barred and barred.name)):
        warn_of_unused(scene, options, "a blow that cannot be parried", "defense")
        return no_test(who, "defense", "cannot parry", why)
    return _swing(scene, who, foe, "defense", parry, other, Options(own=options.defense), kept=options.resist.pool or 0)


def _land(
    scene: ShadowrunScene,
    winner: Sheet,
    loser: Sheet,
    blow: Damage,
    scores: tuple[int, int],
    resist: Test,
    means: Means,
) -> str:
    net = scores[0] - scores[1]
    arriving = blow._replace(level=staged(blow.level, net))
    if winner.powers_of("aura"):
        scene.say(f"{winner.name}'s aura", outcome=f"+{AURA} Power")
    attack_log.blow(scene, winner, loser, blow, scores, arriving.level)
    scene.to_follow.append(Hit(loser, 0, winner, means))  # an aura answers even a blow that does no harm
    labelled = resist._replace(label=f"{loser.name} resists {arriving}") if arriving.level else resist
    return soak(scene, labelled, arriving, winner, means, Staging(blow.level, net, 0))
