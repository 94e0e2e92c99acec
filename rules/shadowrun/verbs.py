"""Shadowrun's commands."""

from collections.abc import Callable

from firefight.rules.commands import vehicles
from firefight.rules.commands.decking import HACKED, is_decker
from firefight.rules.commands.downtime import downtime_verb
from firefight.rules.commands.field import field_verbs
from firefight.rules.commands.params import (
    AMMO,
    AT,
    FREE,
    GUN,
    NAMED,
    OPPOSING,
    OTHER_WEAPON,
    PROGRAM,
    SKILL,
    SOMEONE,
    SPLIT,
    WEAPON,
)
from firefight.rules.engine.verbs import ANYONE, MOD, ONLY, TARGETS, WHO, Param, Shortcut, Verb, fixed
from firefight.rules.fight.encounter import Encounter
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.attack import attack
from firefight.rules.shadowrun.combat.blasts import blast, radius
from firefight.rules.shadowrun.combat.hazards import damage
from firefight.rules.shadowrun.combat.ranged import aim
from firefight.rules.shadowrun.combat.weapons import reload
from firefight.rules.shadowrun.field import take_cover
from firefight.rules.shadowrun.magic import casting
from firefight.rules.shadowrun.magic.casting import cast
from firefight.rules.shadowrun.matrix.hosts import system
from firefight.rules.shadowrun.matrix.system_test import hack
from firefight.rules.shadowrun.medicine import healing
from firefight.rules.shadowrun.params import FALLBACK, KARMA, POOL, REROLLS, for_test
from firefight.rules.shadowrun.sheet import Sheet
from firefight.rules.shadowrun.skill_check import check
from firefight.rules.shadowrun.surprise import ambush, surprise
from firefight.rules.shadowrun.team_verbs import TEAM_VERBS


def _spells(encounter: Encounter, who: Sheet | None) -> list[str]:
    return [spell.name for spell in who.spells] if who else []


def _up_to(rounds: int) -> Callable[[Sheet, str], str]:
    """So many rounds, or as many as are left in the gun."""
    return lambda who, weapon: str(min(rounds, who.weapon(weapon).left or rounds))


TN = Param("tn", "number", "the target number, in place of the one worked out", low=0)
RANGE = Param(
    "range", "choice", "the range band", key="r", options=fixed(*tables.RANGES), prefill=lambda *_: "short", needs="gun"
)
DISTANCE = Param("distance", "word", "a blast's metres from each target, such as 0,3")


BULLETS = Param(
    "bullets", "number", "1, a burst of 3, or full auto up to 10", key="n", low=1, high=tables.MOST_ROUNDS, needs="gun"
)
CALLED = Param("called", "flag", "+4 for one more damage level", key="c")
MODE = Param(
    "mode", "choice", "the fire mode, if not as the bullets say", options=fixed("single", "burst", "auto"), needs="gun"
)
CODE = Param("damage", "word", "a code, in place of a weapon", key="d")
SPELL = Param(
    "spell", "choice", "which spell", key="s", options=_spells, prefill=lambda e, who: "".join(_spells(e, who)[:1])
)
FORCE = Param("force", "number", "if not the Force that it is known at", key="f", low=1)
AMOUNT = Param("amount", "text", "a code such as 9M or 6S Stun", "required")
ARMOR = Param("armor", "choice", "the armor that counts", key="a", options=fixed("ballistic", "impact", "none"))
VERSUS = SOMEONE._replace(
    name="tn",
    help="the target number, or whoever opposes it",
    place="required",
    key="t",
    prefill=lambda *_: "4",
    after="vs",
    numeric=True,
)
COVER = Param(
    "cover",
    "choice",
    "how much of them it hides",
    "required",
    options=fixed("partial", "none"),
    prefill=lambda *_: "partial",
)
TASK = Param("task", "text", "a subsystem, or whatever is tried", "optional", "t", fixed(*tables.SUBSYSTEMS))
SUBSYSTEM = Param("subsystem", "choice", "if the task does not say", key="b", options=fixed(*tables.SUBSYSTEMS))
(RESIST_POOL,) = for_test("resist", "e", POOL)
_RESIST = for_test("resist", "", KARMA, FALLBACK, REROLLS, TN, MOD)
_DEFENSE = for_test("defense", "d", POOL, KARMA, FALLBACK, MOD)
_DRAIN = for_test("drain", "d", POOL, KARMA, FALLBACK)

SHARES = Param("shares", "word", "the rounds for each target, such as 4,3", needs="gun")
STUN = Param("stun", "flag", "in astral combat: do Stun damage", needs="body")
SUPPRESS = Param("suppress", "flag", "if IC crashes, keep the host from noticing")
_COVER_NOW = COVER._replace(help="in place of the field's", place="named", prefill=None, needs="gun")
_ATTACK = (
    *(ANYONE, TARGETS, POOL, WEAPON, RANGE, BULLETS, RESIST_POOL, NAMED, MOD, KARMA, FALLBACK),
    *(CALLED, MODE, TN, REROLLS, DISTANCE, *_RESIST, *_DEFENSE, SPLIT, _COVER_NOW, SHARES, STUN, SUPPRESS),
)
_FIRE_MODES = (
    Shortcut("s", "single", "bullets", _up_to(1)),
    Shortcut("b", "burst", "bullets", _up_to(3)),
    Shortcut("f", "full auto", "bullets", _up_to(tables.MOST_ROUNDS)),
)
_BLAST = (
    *(WHO, TARGETS._replace(place="optional"), DISTANCE._replace(key="n"), POOL, OTHER_WEAPON, CODE, RANGE),
    *(NAMED, MOD, KARMA, FALLBACK, TN, REROLLS, RESIST_POOL, *_RESIST, AT, ONLY),
)
_CAST = (
    *(WHO, TARGETS._replace(place="optional", help="at whom, if not at themselves"), POOL, SPELL, FORCE, *_DRAIN),
    *(MOD, KARMA, FALLBACK, TN, REROLLS, *_RESIST, RESIST_POOL._replace(key=""), AT, ONLY),
    Param("radius", "number", "of an area spell in metres, for some of its dice", key="r", low=0),
    Param("focus", "number", "a spell focus's dice for the casting, if not all", low=0),
    Param("drain-focus", "number", "a spell focus's dice for the drain", low=0),
    Param("hasten", "number", "a healing's successes that go on making it permanent sooner", low=0),
    Param("unseen", "flag", "what a detection spell looks for is out of sight"),
)
_DAMAGE = (ANYONE, AMOUNT, ARMOR, RESIST_POOL, *_RESIST)
_CHECK = (ANYONE, SKILL, VERSUS, OPPOSING, POOL, MOD, KARMA, FALLBACK, NAMED, FREE, REROLLS)
_HACK = (WHO, HACKED, TASK, PROGRAM._replace(key="u"), POOL, MOD, KARMA, FALLBACK, SUBSYSTEM, TN, REROLLS, SUPPRESS)
_SYSTEM = (
    Param("name", "text", "a host from the library, a new one's name, or a code such as green-6", "required"),
    Param("color", "choice", "the color of a new one", key="c", options=fixed(*tables.COLORS)),
    Param("security", "number", "its Security Value", key="s", low=1),
)

VERBS = (
    Verb(
        "attack",
        "Shoot or strike, through to the boxes",
        attack,
        _ATTACK,
        "a",
        shortcuts=_FIRE_MODES,
        opens_at="targets",
        by_drone=True,
    ),
    Verb("hack", "One test in a host, or an attack on IC", hack, _HACK, "h", opens_at="task", suits=is_decker),
    Verb("damage", "Damage from no one, resisted and staged down", damage, _DAMAGE, "d", "Boxes"),
    Verb("check", "A skill or attribute against a target number", check, _CHECK, "k", opens_at="skill", unhurried=True),
    Verb(
        "cast",
        "A spell of any kind, and its drain",
        cast,
        _CAST,
        "S",
        opens_at="targets",
        repeats=True,
        fits=lambda _, who: who.spells,
        radius=casting.radius,
    ),
    Verb("aim", "-1 on the next shot, up to half the skill", aim, (WHO,), "A"),
    Verb("reload", "Fill a gun", reload, (WHO, GUN, AMMO), "R", opens_at="weapon"),
    Verb("blast", "A grenade, losing Power with distance", blast, _BLAST, "b", opens_at="targets", radius=radius),
    Verb("system", "Add a host, by name or by color and Security Value", system, _SYSTEM, "Y", "Roster"),
    *field_verbs(take_cover, (ANYONE, COVER), surprise, ambush),
    *(verb._replace(release=2) for verb in TEAM_VERBS),
    *vehicles.VERBS,
    downtime_verb(*healing.CARE),
)
