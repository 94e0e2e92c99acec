"""A skill or attribute against a target number that the GM names."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.commands.params import FREE, NAMED, OPPOSING, SKILL, SOMEONE
from firefight.rules.engine.checks import opponent_named, those_who_can
from firefight.rules.engine.scene import Noise
from firefight.rules.engine.verbs import ANYONE, MOD, Draft, ToPlayers, Verb
from firefight.rules.fight.report import Term, total
from firefight.rules.fight.roster import called
from firefight.rules.fight.site import Device
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, matching, pick, whole_number
from firefight.rules.shadowrun.checks.options import Options, options_from
from firefight.rules.shadowrun.checks.params import FALLBACK, KARMA, POOL, REROLLS
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import lone_test, opposed
from firefight.rules.shadowrun.checks.success_test import Test, allow, skill_term, stat_term, successes_text
from firefight.rules.shadowrun.combat.weapons import circumstances
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.pools import Pool, pool_left, stake

_CHECK_POOLS: dict[str, Pool] = {"Computer": "hacking", "Sorcery": "magic"}
USUAL_LOCK = 4


def check(
    scene: ShadowrunScene,
    who: Sequence[Sheet],
    skill: str,
    tn: str,
    opposing: str = "",
    free: bool = False,
    **given: Any,
) -> None:
    options, members = options_from(given), those_who_can(who)
    name, base = called(scene.encounter, who), _together(members, skill)
    other = opponent_named(scene.encounter, tn, opposing)
    headline = scene.headline(f"{name}, {base.name}" + (f" vs {other.name}" if other else ""))
    for one in () if free else members:
        spend_action(scene, one, COMPLEX)
    theirs = _skill_or_stat(scene.now(other), opposing or _answer_to(skill, base)) if other else None
    number = Term(f"their {theirs.name}", theirs.value) if theirs else Term("TN", _target_number(tn))
    test = _test(scene, members, name, base, number, options)
    allow(scene, test)
    if other and theirs:
        answer = _test(scene, [scene.now(other)], other.name, theirs, Term(f"their {base.name}", base.value), Options())
        _oppose(scene, headline, test, answer._replace(kind="defense"))
        return
    result = lone_test(scene, test)
    outcome = f"SUCCESS, {successes_text(result.successes)}" if result.successes else "FAILURE"
    _conclude(scene, headline, test, outcome, won=bool(result.successes))


def opens_lock(scene: ShadowrunScene, who: Sheet, door: Device) -> bool:
    """Electronics picks the lock, or Strength forces it at +2, whichever has the better chance."""
    number = Term("lock", USUAL_LOCK if door.difficulty is None else door.difficulty)
    ways: list[tuple[Term, tuple[Term, ...]]] = [(skill_term(who, "electronics"), (number,))]
    if who.spirit or "strength" in who.stats:
        ways.append((stat_term(who, "strength"), (number, Term("forcing it", 2))))
    rating, against = max(ways, key=lambda way: way[0].value - total(way[1]))
    spend_action(scene, who, COMPLEX)
    test = Test(who, "check", who.name, rating, (*against, *hindrances(who, "check", key(rating.name))))
    return lone_test(scene, test).successes > 0


def _answer_to(word: str, rating: Term) -> str:
    """Stealth is opposed by perception, which is Intelligence, and anything else by itself."""
    return "intelligence" if rating.name.startswith("Stealth") else "stealth" if key(word) == "perception" else word


def _together(members: Sequence[Sheet], word: str) -> Term:
    """A group tests with its average rating, and +1 for each member."""
    ratings = [_skill_or_stat(who, word) for who in members]
    if len(members) == 1:
        return ratings[0]
    average = total(ratings) // len(members)
    return Term(
        f"{ratings[0].name.partition(' (')[0]} (average {average}, +{len(members)} members)", average + len(members)
    )


def _test(
    scene: ShadowrunScene, members: Sequence[Sheet], name: str, base: Term, number: Term, options: Options
) -> Test:
    """The least hindered of a group leads it, and any pool or Karma is theirs."""
    kinds = "check", key(base.name.partition(" (")[0])
    who = min(members, key=lambda one: total(hindrances(one, *kinds)))
    staked = stake(who, _CHECK_POOLS.get(base.name, "combat"), options.own.pool)
    against = (number, *hindrances(who, *kinds, named=options.named))
    return options.own.test(who, "check", name, base, against, staked, circumstances(scene, options))


def _oppose(scene: ShadowrunScene, headline: int, test: Test, answer: Test) -> None:
    """Each tests their rating against the other's. More successes win, and a tie changes nothing."""
    ours, theirs = opposed(scene, test, answer)
    outcome = f"{'SUCCESS' if ours > theirs else 'FAILURE'}, {successes_text(ours, theirs)}"
    _conclude(scene, headline, test, "A TIE, nothing changes" if ours == theirs else outcome, won=ours > theirs)


def _conclude(scene: ShadowrunScene, headline: int, test: Test, outcome: str, *, won: bool) -> None:
    scene.conclude(headline, outcome, "good" if won else "bad")
    if isinstance(test.who, Sheet) and test.who.crew:
        if test.base.name.startswith("Stealth") and outcome.startswith("FAILURE"):
            scene.noises.append(Noise(test.who, f"{test.label}'s failed Stealth"))
        scene.tell(f"{test.label}, {test.base.name.partition(' (')[0]}: {'success' if won else 'failure'}", test.who)


def _target_number(word: str) -> int:
    try:
        return between(0, limits.RATING)(whole_number(word))
    except Refusal as refusal:
        raise Refusal(f"tn: {refusal.cause}" + (" Or name whoever opposes it." if word[0].isalpha() else "")) from None


def _skill_or_stat(who: Sheet, word: str) -> Term:
    """A whole name or a usual spelling first; then a prefix, of the sheet's own skills before any other."""
    if key(word) in who.skills:
        return skill_term(who, key(word))
    if len(word) > 1 and (name := "intelligence" if key(word) == "perception" else tables.stat_name(word)):
        return stat_term(who, name)
    others = dict.fromkeys([*who.skills, *tables.SKILLS, *tables.STATS])
    known = who.skills if matching(word, [*who.skills]) else others
    name = tables.skill_name(word) or pick(word, known, "skill or attribute")
    return stat_term(who, name) if name in tables.STATS else skill_term(who, name)


def _most_pool(draft: Draft) -> int:
    return pool_left(draft.who, _CHECK_POOLS.get(draft.word("skill").title(), "combat"))


_VERSUS = SOMEONE._replace(
    name="tn",
    help="the target number, or whoever opposes it",
    place="required",
    key="t",
    assumed="4",
    after="vs",
    numeric=True,
)
_CHECK = (ANYONE, SKILL, _VERSUS, OPPOSING, POOL._replace(most=_most_pool), MOD, KARMA, FALLBACK, NAMED, FREE, REROLLS)
_OFFER = ToPlayers("Skill check", ("skill", "pool", "karma"))
VERBS = (
    Verb(
        "check",
        "A skill or attribute against a target number",
        check,
        _CHECK,
        "k",
        offers=(_OFFER,),
        hint=14,
        unhurried=True,
    ),
)
