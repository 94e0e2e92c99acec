"""A stat and a skill against a target number."""

from collections.abc import Sequence

from firefight.rules.cyberpunk import narration, tables
from firefight.rules.cyberpunk.mechanics import Side, mechanics_of
from firefight.rules.cyberpunk.modifiers import action_side, situation, skill_term
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.fight.report import Term
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.words import matching, pick, whole_number


def check(
    scene: CyberpunkScene,
    who: Sheet,
    skill: str,
    tn: str,
    stat: str = "",
    named: Sequence[str] = (),
    mod: int = 0,
    luck: int = 0,
    free: bool = False,
) -> None:
    if bare := tables.stat_name(skill):
        stat, skill = bare, ""
    else:
        skill = _skill_named(who, skill)
    roll_check(scene, who, stat, skill, Term("TN", _target_number(tn)), situation(scene, named, mod), luck, free=free)


def roll_check(
    scene: CyberpunkScene,
    who: Sheet,
    stat: str,
    skill: str,
    number: Term,
    modifiers: tuple[Term, ...],
    luck: int,
    *,
    free: bool = False,
) -> bool:
    """Stat + skill + modifiers + the dice must reach the number."""
    title = f"{who.name}, {tables.skill_label(skill) or stat.upper()}"
    headline = scene.headline(title)
    ability = (*stat_terms(who, stat or _usual_stat(scene, who, skill)), *([skill_term(who, skill)] if skill else []))
    side, against = action_side(scene, who, "check", ability, modifiers, luck=luck, free=free), Side((number,))
    mechanics = mechanics_of(scene)
    narration.foresee(scene, side, against, lambda: {"success": mechanics.chance_to_win(side, against)})

    contest = mechanics.contest(scene, side, against)
    narration.working(scene, contest)
    narration.verdict(scene, headline, contest, who, title)
    return contest.success


def _usual_stat(scene: CyberpunkScene, who: Sheet, skill: str) -> str:
    if skill in tables.SKILL_STATS:
        return tables.SKILL_STATS[skill]
    if who.is_martial_art(skill):
        return "ref"
    scene.warn(f"{tables.skill_label(skill)} is taken to use INT; stat= names another")
    return "int"


def _skill_named(who: Sheet, word: str) -> str:
    """The start of a word means one of their own skills, if it can."""
    known = who.skills if matching(word, [*who.skills]) else {**who.skills, **tables.SKILL_STATS}
    return tables.skill_name(word) or pick(word, known, "skill")


def _target_number(word: str) -> int:
    if word[0].isalpha():
        return tables.DIFFICULTIES[pick(word, tables.DIFFICULTIES, "difficulty")]
    return between(0, limits.NUMBER)(whole_number(word))
