"""From commands to the rules that carry them out."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from firefight.rules import weapons
from firefight.rules.attacking import each_attacker, named_terms
from firefight.rules.errors import Refusal, Unable
from firefight.rules.report import Line, Term
from firefight.rules.roster import names
from firefight.rules.shadowrun import matrix, ranged, tables
from firefight.rules.shadowrun.codes import one_code, parse_damage
from firefight.rules.shadowrun.melee import melee
from firefight.rules.shadowrun.monitors import hindrances
from firefight.rules.shadowrun.pools import COMPLEX, draw, spend_action
from firefight.rules.shadowrun.ranged import Order, skill_term
from firefight.rules.shadowrun.resisting import effort, must_have_bodies, resistance, soak
from firefight.rules.shadowrun.sheet import Run, Sheet, Weapon
from firefight.rules.shadowrun.test import spread, successes_text, take
from firefight.rules.words import key, matching, pick


def _order(options: dict[str, Any]) -> Order:
    return Order(effort(options), effort(options, "resist_"), effort(options, "defense_"), **options)


def _explodes(weapon: Weapon) -> bool:
    return any(code.falloff for code in parse_damage(weapon.damage))


def attack(scene: Run, who: Sequence[Sheet], targets: Sequence[Sheet], **options: Any) -> None:
    order = _order(options)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        weapon = attacker.weapon(order.weapon)
        if attacker.ice or any(target.ice for target in at):
            matrix.cybercombat(scene, attacker, at, order.own, order.resist)
        elif _explodes(weapon):
            ranged.blast(scene, attacker, at, weapon, order)
        elif not weapon.melee:
            ranged.shoot(scene, attacker, at, order)
        elif len(at) > 1 or (order.bullets or 1) > 1:
            raise Unable(f"{attacker.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
        else:
            melee(scene, attacker, at[0], order)

    each_attacker(scene, who, targets, by)


def blast(scene: Run, who: Sheet, targets: Sequence[Sheet], damage: str = "", **options: Any) -> None:
    order = _order(options)
    weapon = who.weapon(order.weapon or next((one.name for one in who.weapons if _explodes(one)), ""))
    if damage:
        weapon = Weapon(name="Blast", damage=damage, skill="throwing_weapons")
    elif not order.weapon and not _explodes(weapon):
        raise Refusal(f'{who.name} has no grenade. Give the blast a code, such as damage="10S (-1/m)".')
    ranged.blast(scene, who, targets, weapon, order)


def damage(scene: Run, who: Sequence[Sheet], amount: str, armor: str = "ballistic", **options: Any) -> None:
    """Damage from no one in particular: resisted, and staged down."""
    if amount.isdecimal():
        raise Refusal(f"Shadowrun damage is a code, such as {amount}M. To mark boxes directly, use wound or stun.")
    must_have_bodies(who)
    code = one_code(amount)
    resisting = effort(options, "resist_")
    headline = scene.headline(f"{names(who)} takes {code}")
    results = []
    for one in who:
        test = resistance(scene, one, code.power, Term(armor, getattr(one, armor, 0)), resisting)
        results.append(f"{one.name} " * (len(who) > 1) + soak(scene, test, code))
    scene.conclude(headline, "; ".join(results), "wound")


def check(
    scene: Run, who: Sheet, skill: str, tn: int, named: Sequence[str] = (), free: bool = False, **options: Any
) -> None:
    own = effort(options)
    if stat := len(skill) > 1 and key(skill) not in who.skills and tables.stat_name(skill):
        base = Term(stat.title(), who.base_reaction if stat == "reaction" else int(who.stat(stat)))
    else:
        known = who.skills if matching(skill, [*who.skills]) else dict.fromkeys([*who.skills, *tables.SKILLS])
        skill = tables.skill_name(skill) or pick(skill, known, "skill")
        base = skill_term(who, skill)
    headline = scene.headline(f"{who.name}, {base.name}")
    if not free:
        spend_action(scene, who, COMPLEX)
    pool = draw(
        scene,
        who,
        "hacking" if skill == "computer" else "magic" if skill == "sorcery" else "combat",
        own.pool,
    )
    against = (Term("TN", tn), *named_terms(scene.settings.all_modifiers, *named), *hindrances(who))
    test = own.test(who, "check", who.name, (base, *pool), against)
    results = spread(test, scene.settings.tests) if scene.previewing else {}
    scene.foresee(
        Line("", test.rating, test.tn_terms, successes_text(next(iter(results))) if len(results) == 1 else ""),
        odds=lambda: {"success": sum(share for result, share in results.items() if result.successes)},
    )
    result = take(scene, test)
    outcome = f"SUCCESS, {successes_text(result)}" if result.successes else "FAILURE"
    scene.conclude(headline, outcome, "good" if result.successes else "bad")
    if who.crew:
        scene.tell(f"{who.name}, {base.name}: {'success' if result.successes else 'failure'}", who)


def aim(scene: Run, who: Sheet) -> None:
    most = who.skills.get(who.weapon().skill, 0) // 2
    scene.headline(f"{who.name} aims", outcome=f"-{min(who.aim + 1, most)} on the next shot")
    if who.aim >= most:
        scene.warn(f"Aiming counts up to half the skill, which is {most}")
    spend_action(scene, who)
    scene.put(evolve(scene.now(who), aim=min(who.aim + 1, most)))
    scene.tell(f"{who.name} takes aim", who)


def reload(scene: Run, who: Sheet, weapon: str = "", ammo: str = "") -> None:
    weapons.reload(scene, who, who.weapons, who.weapon(weapon), ammo)
