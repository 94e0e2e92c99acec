"""From commands to the rules that carry them out."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.commands import weapons
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.fight.report import Line, Term
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.words import key, matching, pick
from firefight.rules.shadowrun import blasts, tables
from firefight.rules.shadowrun.arms import circumstances
from firefight.rules.shadowrun.codes import Damage, one_code, parse_damage
from firefight.rules.shadowrun.cybercombat import cybercombat
from firefight.rules.shadowrun.melee import melee
from firefight.rules.shadowrun.monitors import hindrances
from firefight.rules.shadowrun.odds import certain, chance_to_pass
from firefight.rules.shadowrun.orders import order_from
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.pools import Pool, stake
from firefight.rules.shadowrun.previews import offer_text
from firefight.rules.shadowrun.ranged import against_armor, shoot
from firefight.rules.shadowrun.resisting import conclude, must_have_bodies, resistance, soak
from firefight.rules.shadowrun.sheet import Ammunition, Run, Sheet, Weapon
from firefight.rules.shadowrun.test import allow, skill_term, stat_term, successes_text, take

_CHECK_POOLS: dict[str, Pool] = {"Computer": "hacking", "Sorcery": "magic"}


def _explodes(weapon: Weapon) -> bool:
    return any(code.falloff for code in parse_damage(weapon.damage))


def attack(scene: Run, who: Sequence[Sheet], targets: Sequence[Sheet], **options: Any) -> None:
    order = order_from(options)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        weapon = attacker.weapon(order.weapon)
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, order)
        elif _explodes(weapon):
            blasts.blast(scene, attacker, at, weapon, order)
        elif not weapon.melee:
            shoot(scene, attacker, at, order)
        elif len(at) > 1 or (order.bullets or 1) > 1:
            raise Unable(f"{attacker.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
        else:
            melee(scene, attacker, at[0], order)

    each_attacker(scene, who, targets, by)


def blast(scene: Run, who: Sheet, targets: Sequence[Sheet], damage: str = "", **options: Any) -> None:
    order = order_from(options)
    if damage and order.weapon:
        raise Refusal("A blast comes from a weapon or from a code. Give weapon= or damage=, not both.")
    if damage:
        weapon = Weapon(name="Blast", damage=damage, skill="throwing_weapons")
    elif name := order.weapon or next((one.name for one in who.weapons if _explodes(one)), ""):
        weapon = who.weapon(name)
    else:
        raise Refusal(f'{who.name} has no grenade. Give the blast a code, such as damage="10S (-1/m)".')
    blasts.blast(scene, who, targets, weapon, order)


def damage(scene: Run, who: Sequence[Sheet], amount: str, armor: str = "", **options: Any) -> None:
    """Damage from no one in particular: resisted, and staged down."""
    if amount.isdecimal():
        raise Refusal(f"Shadowrun damage is a code, such as {amount}M. To mark boxes directly, use wound or stun.")
    must_have_bodies(who)
    code, effort = one_code(amount), order_from(options).resist
    if code.strength:
        raise Refusal(f"{code} needs an attacker's Strength. Give the Power as a number, such as 6M.")
    headline = scene.headline(f"{names(who)} {'takes' if len(who) == 1 else 'take'} {code}")
    results = []
    for one in who:
        arriving, worn = _meets(one, code, armor)
        results.append(soak(scene, resistance(one, arriving, worn, effort), arriving))
    conclude(scene, headline, who, results)


def _meets(who: Sheet, code: Damage, armor: str) -> tuple[Damage, Term]:
    """Unless told, a blast's code meets impact armor, and any other is a bullet."""
    if armor := armor or ("impact" if code.falloff else ""):
        return code, Term(armor, {"ballistic": who.ballistic, "impact": who.impact, "none": 0}[armor])
    return against_armor(code, Ammunition(), who)


def check(scene: Run, who: Sheet, skill: str, tn: int, free: bool = False, **options: Any) -> None:
    order, base, mode = order_from(options), _skill_or_stat(who, skill), scene.settings.tests
    headline = scene.headline(f"{who.name}, {base.name}")
    if not free:
        spend_action(scene, who, COMPLEX)
    staked = stake(who, _CHECK_POOLS.get(base.name, "combat"), order.own.pool)
    against = (Term("TN", tn), *hindrances(who))
    test = order.own.test(who, "check", who.name, base, against, staked, circumstances(scene, order))
    allow(scene, test)
    known = certain(test, mode)
    verdict = "; ".join(filter(None, (successes_text(known), offer_text(test, mode)))) if known else ""
    scene.foresee(
        Line("", test.rating_terms, test.tn_terms, verdict), odds=lambda: {"success": chance_to_pass(test, mode)}
    )
    result = take(scene, test)
    outcome = f"SUCCESS, {successes_text(result)}" if result.successes else "FAILURE"
    scene.conclude(headline, outcome, "good" if result.successes else "bad")
    if who.crew:
        scene.tell(f"{who.name}, {base.name}: {'success' if result.successes else 'failure'}", who)


def _skill_or_stat(who: Sheet, word: str) -> Term:
    """A whole name or a usual spelling first; then a prefix, of the sheet's own skills before any other."""
    if key(word) in who.skills:
        return skill_term(who, key(word))
    if len(word) > 1 and (name := tables.stat_name(word)):
        return stat_term(who, name)
    others = dict.fromkeys([*who.skills, *tables.SKILLS, *tables.STATS])
    known = who.skills if matching(word, [*who.skills]) else others
    name = tables.skill_name(word) or pick(word, known, "skill or attribute")
    return stat_term(who, name) if name in tables.STATS else skill_term(who, name)


def aim(scene: Run, who: Sheet) -> None:
    weapon = who.weapon()
    most = who.skills.get(weapon.skill, 0) // 2
    steadied = min(who.aim + 1, most)
    scene.headline(f"{who.name} aims", outcome=f"{-steadied} on the next shot")
    if who.aim >= most:
        scene.warn(f"Aiming counts up to half the skill, which is {most}")
    if weapon.melee:
        scene.warn(f"Aiming does nothing for the {weapon.name} in hand")
    spend_action(scene, who)
    scene.change(who, aim=steadied)
    scene.tell(f"{who.name} takes aim", who)


def reload(scene: Run, who: Sheet, weapon: str = "", ammo: str = "") -> None:
    weapons.reload(scene, who, who.weapons, who.weapon(weapon), ammo)
