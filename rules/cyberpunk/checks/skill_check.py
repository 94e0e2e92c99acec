"""A stat and a skill against a target number."""

from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.commands.params import FREE, NAMED, OPPOSING, SKILL
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import LUCK, action_side, situation
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.engine.checks import opponent_named, those_who_can
from firefight.rules.engine.scene import Noise
from firefight.rules.engine.verbs import ANYONE, MOD, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.roster import called
from firefight.rules.fight.site import Device
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.words import matching, pick, whole_number

_ANSWERS = {"stealth": "awareness", "hide": "awareness", "pick_pocket": "awareness", "awareness": "stealth"}
_SNEAKING = ("stealth", "hide")
USUAL_LOCK = 15


def check(
    scene: CyberpunkScene,
    who: Sequence[Sheet],
    skill: str,
    tn: str,
    opposing: str = "",
    stat: str = "",
    named: Sequence[str] = (),
    mod: int = 0,
    luck: int = 0,
    free: bool = False,
) -> None:
    """Roll against a target number or an opponent. Each member of a group rolls separately."""
    other, checking = _opponent(scene, tn, opposing), those_who_can(who)
    passed = []
    for one in checking:
        against = (
            Term("TN", _target_number(tn)) if other is None else resisting(other, opposing or _answer_to(one, skill))
        )
        own_stat, own_skill = _ability(one, skill)
        modifiers = situation(scene, named, mod)
        passed.append(
            roll_check(
                scene, one, stat if stat and own_skill else own_stat, own_skill, against, modifiers, luck, free=free
            )
        )
    if len(who) > 1:
        scene.headline(called(scene.encounter, who), outcome=f"{sum(passed)} of {len(passed)} succeed")


def _answer_to(who: Sheet, word: str) -> str:
    """Hiding is opposed by noticing, and any other skill by itself."""
    return _ANSWERS.get(_ability(who, word)[1], word)


class Opposition(NamedTuple):
    who: Sheet
    stat: str
    skill: str


def resisting(who: Sheet, word: str) -> Opposition:
    return Opposition(who, *_ability(who, word))


def roll_check(
    scene: CyberpunkScene,
    who: Sheet,
    stat: str,
    skill: str,
    number: Term | Opposition,
    modifiers: tuple[Term, ...],
    luck: int,
    *,
    free: bool = False,
) -> bool:
    """Stat + skill + modifiers + the dice must reach the number, or the other's roll. Opposing costs no action."""
    title = f"{who.name}, {_label(stat, skill)}"
    opposed = f" vs {number.who.name}, {_label(number.stat, number.skill)}" if isinstance(number, Opposition) else ""
    headline = scene.headline(title + opposed)
    side = side_for(scene, who, stat, skill, modifiers, luck, free=free)
    against = side_for(scene, *number)._replace(kind="defense") if isinstance(number, Opposition) else Side((number,))
    contest = attempt(scene, side, against)
    narration.working(scene, contest)
    narration.verdict(scene, headline, contest, who, title)
    if who.crew and skill in _SNEAKING and not contest.success:
        scene.noises.append(Noise(who, f"{who.name}'s failed Stealth"))
    elif skill == "awareness" and contest.success and isinstance(number, Opposition) and number.who.crew:
        scene.noises.append(Noise(who, f"noticing {number.who.name}"))
    return contest.success


def opens_lock(scene: CyberpunkScene, who: Sheet, door: Device) -> bool:
    """The lock is picked or forced, whichever has the better chance."""
    ways = [
        way
        for way in (("tech", "electronic_security"), ("tech", "pick_lock"), ("body", "strength_feat"))
        if way[0] in who.stats
    ]
    stat, skill = max(ways, key=lambda way: who.stat(way[0]) + who.skills.get(way[1], 0))
    return roll_check(
        scene, who, stat, skill, Term("lock", USUAL_LOCK if door.difficulty is None else door.difficulty), (), 0
    )


def side_for(
    scene: CyberpunkScene,
    who: Sheet,
    stat: str,
    skill: str,
    modifiers: tuple[Term, ...] = (),
    luck: int = 0,
    *,
    free: bool = True,
) -> Side:
    """Combat Sense adds to Awareness."""
    skills = [skill_term(who, skill)] if skill else []
    skills += nonzero(skill_term(who, "combat_sense")) if skill == "awareness" else ()
    ability = (*who.stat_terms(stat or _usual_stat(scene, who, skill)), *skills)
    return action_side(scene, who, "check", ability, modifiers, luck=luck, free=free, also=[skill])


def _label(stat: str, skill: str) -> str:
    return tables.skill_label(skill) or stat.upper()


def _ability(who: Sheet, word: str) -> tuple[str, str]:
    """Return (stat, "") if the word names a stat, and otherwise ("", skill)."""
    return (stat, "") if (stat := tables.stat_name(word)) else ("", _skill_named(who, word))


def _opponent(scene: CyberpunkScene, word: str, skill: str) -> Sheet | None:
    """The start of a difficulty means the difficulty, unless it is someone's whole name."""
    whole = any(who.name.casefold() == word.casefold() for who in scene.combatants)
    if not (whole or skill) and matching(word, [*tables.DIFFICULTIES]):
        return None
    other = opponent_named(scene.encounter, word, skill)
    return scene.now(other) if other else None


def _usual_stat(scene: CyberpunkScene, who: Sheet, skill: str) -> str:
    if skill in tables.SKILL_STATS:
        return tables.SKILL_STATS[skill]
    if who.is_martial_art(skill):
        return "ref"
    scene.warn(f"{tables.skill_label(skill)} is taken to use INT; stat= names another")
    return "int"


def _skill_named(who: Sheet, word: str) -> str:
    """An abbreviation is matched against the combatant's own skills first."""
    known = who.skills if matching(word, [*who.skills]) else {**who.skills, **tables.SKILL_STATS}
    return tables.skill_name(word) or pick(word, known, "skill")


def _target_number(word: str) -> int:
    if word[0].isalpha():
        return tables.DIFFICULTIES[pick(word, tables.DIFFICULTIES, "difficulty")]
    return between(0, limits.NUMBER)(whole_number(word))


_TN = Param(
    "tn",
    "word",
    "a number, a difficulty, or whoever opposes it",
    "required",
    "t",
    fixed(*tables.DIFFICULTIES),
    assumed="15",
    after="vs",
    numeric=True,
)
_STAT = Param("stat", "choice", "in place of the skill's usual stat", key="s", options=fixed(*tables.STATS))
VERBS = (
    Verb(
        "check",
        "A skill against a target number",
        check,
        (ANYONE, SKILL, _TN, OPPOSING, MOD, LUCK, NAMED, _STAT, FREE),
        "k",
        offers=(ToPlayers("Skill check", ("skill", "luck")),),
        hint=14,
        unhurried=True,
    ),
)
