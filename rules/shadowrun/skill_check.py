"""A skill or attribute against a target number that the GM names."""

from typing import Any

from firefight.rules.fight.report import Line, Term
from firefight.rules.schema.words import key, matching, pick
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.combat.weapons import circumstances
from firefight.rules.shadowrun.condition_monitors import hindrances
from firefight.rules.shadowrun.odds import certain, chance_to_pass
from firefight.rules.shadowrun.options import options_from
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.pools import Pool, stake
from firefight.rules.shadowrun.previews import offer_text
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import allow, skill_term, stat_term, successes_text, take

_CHECK_POOLS: dict[str, Pool] = {"Computer": "hacking", "Sorcery": "magic"}


def check(scene: ShadowrunScene, who: Sheet, skill: str, tn: int, free: bool = False, **given: Any) -> None:
    options, base, mode = options_from(given), _skill_or_stat(who, skill), scene.settings.tests
    headline = scene.headline(f"{who.name}, {base.name}")
    if not free:
        spend_action(scene, who, COMPLEX)
    staked = stake(who, _CHECK_POOLS.get(base.name, "combat"), options.own.pool)
    against = (Term("TN", tn), *hindrances(who))
    test = options.own.test(who, "check", who.name, base, against, staked, circumstances(scene, options))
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
