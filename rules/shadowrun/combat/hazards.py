"""Damage with no attacker, such as a fall or a fire."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.engine.verbs import ANYONE, BOXES_AND_SAVES, Param, Verb, fixed
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.report import Term
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.checks import attack_log
from firefight.rules.shadowrun.checks.options import Effort, options_from
from firefight.rules.shadowrun.checks.params import RESIST, RESIST_POOL
from firefight.rules.shadowrun.combat.damage_resistance import brace, must_have_bodies, soak
from firefight.rules.shadowrun.combat.ranged import against_armor
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.damage_codes import Damage, Means, one_code
from firefight.rules.shadowrun.sheet.settings import Ammunition


def damage(scene: ShadowrunScene, who: Sequence[Sheet], amount: str, armor: str = "", **given: Any) -> None:
    if amount.isdecimal():
        raise Refusal(f"Shadowrun damage is a code, such as {amount}M. To mark boxes directly, use wound or stun.")
    must_have_bodies(who)
    code, effort = one_code(amount), options_from(given).resist
    if code.strength:
        raise Refusal(f"{code} needs an attacker's Strength. Give the Power as a number, such as 6M.")
    headline = scene.headline(f"{names(who)} {'takes' if len(who) == 1 else 'take'} {code}")
    results = []
    for one in who:
        arriving, worn = _damage_and_armor(one, code, armor)
        means = (
            Means("blast" if code.falloff else "shot", arriving.power, arriving.power // 2)
            if worn.name != "none"
            else Means(power=arriving.power)
        )
        arriving, test = brace(scene, one, arriving, worn, means, effort)
        results.append(soak(scene, test, arriving, means=means))
    attack_log.closing(scene, headline, who, results)


def suffer(scene: ShadowrunScene, who: Sheet, effect: Effect, amount: str) -> None:
    code, headline = one_code(amount), scene.headline(f"{who.name}, {effect.name}: {amount}")
    worn = {"plain": Term("impact", who.impact), "fire": Term("half impact", who.impact // 2), "internal": Term("", 0)}
    means = Means(
        power=code.power, substance="fire" if effect.damage_kind == "fire" else "", magical=bool(effect.source)
    )
    code, test = brace(scene, who, code, worn[effect.damage_kind], means, Effort())
    attack_log.closing(scene, headline, [who], [soak(scene, test, code, means=means)])


def _damage_and_armor(who: Sheet, code: Damage, armor: str) -> tuple[Damage, Term]:
    """By default, a blast's code meets impact armor, and any other code counts as a bullet."""
    if armor := armor or ("impact" if code.falloff else ""):
        return code, Term(armor, {"ballistic": who.ballistic, "impact": who.impact, "none": 0}[armor])
    return against_armor(code, Ammunition(), who)


_AMOUNT = Param("amount", "text", "a code such as 9M or 6S Stun", "required")
_ARMOR = Param("armor", "choice", "the armor that counts", key="a", options=fixed("ballistic", "impact", "none"))
_DAMAGE = (ANYONE, _AMOUNT, _ARMOR, RESIST_POOL, *RESIST)
VERBS = (
    Verb("damage", "Damage from no one, resisted and staged down", damage, _DAMAGE, "d", BOXES_AND_SAVES, hint=12),
)
