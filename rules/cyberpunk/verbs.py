"""The commands that every Cyberpunk rule set has."""

from collections.abc import Callable
from functools import partial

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
    SPLIT,
    WEAPON,
)
from firefight.rules.commands.vehicles import VEHICLES, is_driving
from firefight.rules.cyberpunk import (
    aim,
    blasts,
    checks,
    driving,
    fast_draw,
    field,
    first_aid,
    grappling,
    guns,
    stun_and_death,
    suppression,
    surprise,
    tables,
    trauma_team,
)
from firefight.rules.cyberpunk.attack import attack, grapple
from firefight.rules.cyberpunk.locations import LOCATIONS
from firefight.rules.cyberpunk.netrun import hacking, mainframes
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.cyberpunk.stances import STANCES
from firefight.rules.cyberpunk.wounds import is_mortal
from firefight.rules.engine.verbs import ANYONE, MOD, ONLY, TARGETS, WHO, WHOM, Param, Shortcut, Verb, fixed
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.field import in_melee_with
from firefight.rules.schema import limits

LUCK = Param("luck", "number", "Luck points, +1 each", key="l", low=0, once=True)
COVER = Param("cover", "number", "the SP of cover, in place of the field's", key="c", low=0, high=999, needs="body")
RANGE = Param(
    "range",
    "word",
    "a band, or metres",
    key="r",
    options=fixed("close", "medium", "long", "extreme", "point-blank"),
    prefill=lambda *_: "close",
    numeric=True,
    needs="gun",
)
BULLETS = Param("bullets", "number", "how many are fired", key="n", low=1, high=limits.BULLETS, needs="gun")
SPEED = Param("speed", "number", "in mph, if it has changed", key="s", low=0, high=limits.NUMBER)
CARE = Param("care", "choice", "where it is done", key="c", options=fixed(*first_aid.CARE))
MOVE = Param(
    "move", "choice", "a kick or a grappling move", options=fixed("strike", "kick", *tables.GRAPPLING), needs="body"
)


def _full_auto(who: Sheet, weapon: str) -> str:
    gun = who.weapon(weapon)
    return str(min(gun.rof or 1, gun.left or limits.BULLETS))


def attack_verb(own: Param) -> Verb:
    """Each rule set has one option of its own."""
    params = (
        *(ANYONE, TARGETS, BULLETS, WEAPON, RANGE, own, COVER),
        Param("called", "word", "a called shot's location, at -4", key="h", options=fixed(*LOCATIONS), needs="body"),
        *(NAMED, MOD, LUCK),
        Param("defense-mod", "number", "a modifier on the defense", once=True),
        Param("defense-luck", "number", "Luck on a defense that is rolled", low=0, once=True),
        *(SPLIT, MOVE),
    )
    modes = (
        Shortcut("s", "single", "bullets", lambda who, weapon: "1"),
        Shortcut("b", "burst", "bullets", lambda who, weapon: "3"),
        Shortcut("f", "full auto", "bullets", _full_auto),
    )
    return Verb(
        "attack", "Shoot or strike, through to the saves", attack, params, "a", shortcuts=modes, opens_at="targets"
    )


_DAMAGE = (
    ANYONE,
    Param("amount", "word", "a number, or dice", "required"),
    Param("at", "word", "the location", key="h", options=fixed(*LOCATIONS), prefill=lambda *_: "body"),
    Param("dice", "number", "how many dice it came from, for stun", key="n", low=1, high=limits.DICE),
    AMMO,
    COVER,
)
_CHECK = (
    ANYONE,
    SKILL,
    Param(
        "tn",
        "word",
        "a number, a difficulty, or whoever opposes it",
        "required",
        "t",
        fixed(*tables.DIFFICULTIES),
        lambda *_: "15",
        after="vs",
        numeric=True,
    ),
    OPPOSING,
    MOD,
    LUCK,
    NAMED,
    Param("stat", "choice", "in place of the skill's usual stat", key="s", options=fixed(*tables.STATS)),
    FREE,
)
_HACK = (
    WHO,
    HACKED,
    Param("task", "text", "whatever the decker tries", "optional", "t", fixed(*hacking.TASKS)),
    PROGRAM,
    Param("stance", "choice", "how it defends, this once", key="d", options=fixed(*STANCES)),
    MOD,
    LUCK,
    NAMED,
)
_BLAST = (
    WHO,
    TARGETS._replace(place="optional"),
    OTHER_WEAPON,
    Param("damage", "word", "dice, in place of a weapon", key="d"),
    *(COVER, AT, RANGE._replace(prefill=None), MOD, LUCK, NAMED, ONLY),
)
_TAKE_COVER = (
    ANYONE,
    Param("sp", "word", "its SP, or none", "required", options=fixed(*field.COVERS, "none"), numeric=True),
    Param(
        "covers", "word", "what it hides, if not all: such as legs,body", key="h", options=fixed("legs", "legs,body")
    ),
)
_SAVE = (ANYONE, Param("kind", "choice", "which save", "required", options=fixed("stun", "death")))
_SYSTEM = (
    Param("name", "text", "a system from the library, a new one's name, or just an INT", "required"),
    Param("int", "number", "the INT of a new one", key="i", low=1),
    Param("skill", "number", "its skill", key="s", low=0),
)

_SUPPRESS = (
    *(WHO, TARGETS._replace(place="optional", help="whoever is in the zone"), BULLETS, GUN),
    Param("width", "number", "of the zone, in metres", key="z", low=1),
    Param("overlap", "who", "whose zone this one joins", key="o"),
)
_CROSS = (ANYONE, Param("whose", "who", "whose it is, if there are several", "optional"))
_GRAPPLE = (WHO, TARGETS, MOVE._replace(key="v", options=fixed(*tables.GRAPPLING[:-1])), MOD, LUCK)
_MANEUVER = Param(
    "maneuver", "choice", "what is tried", "optional", "t", fixed(*driving.MANEUVERS), lambda *_: "swerve"
)
_CRASH = (
    WHO,
    Param("into", "choice", "what is struck", "optional", "t", fixed(*driving.WEIGHTS), lambda *_: "car"),
    SPEED,
)


def _is_in_melee(encounter: Encounter, who: Sheet) -> bool:
    return any(other.side != who.side for other in in_melee_with(encounter, who))


def _has_a_patient(encounter: Encounter, who: Sheet) -> bool:
    return (
        not who.down and any(map(who.skills.get, tables.MEDICAL_SKILLS)) and bool(first_aid.patient_for(encounter, who))
    )


def _has_dropped(encounter: Encounter, who: Sheet) -> bool:
    return any(weapon.dropped for weapon in who.weapons)


def _at_the_wheel(name: str, help: str, run: Callable[..., None], params: tuple[Param, ...]) -> Verb:
    return Verb(name, help, run, params, "", VEHICLES, opens_at=params[1].name, fits=is_driving)


_CLOSE_IN = (
    Verb("suppress", "Lay down fire over a zone", suppression.suppress, _SUPPRESS, "B", opens_at="targets"),
    Verb("cross", "Enter a zone of fire or a cloud of gas", suppression.cross, _CROSS, fits=suppression.hazard_is_up),
    Verb(
        "grapple",
        "Get a grip; or hold, choke, throw, sweep or disarm",
        grapple,
        _GRAPPLE,
        "G",
        opens_at="targets",
        fits=_is_in_melee,
    ),
    Verb("escape", "Get out of a grip", grappling.escape, (WHO, MOD, LUCK), fits=grappling.is_gripped),
    Verb("dodge", "Dodge for the round", partial(grappling.guard, "dodging"), (ANYONE,), "D", fits=_is_in_melee),
    Verb("parry", "Parry for the round", partial(grappling.guard, "parrying"), (ANYONE,), fits=_is_in_melee),
    Verb("pick-up", "Pick up a dropped weapon", guns.pick_up, (WHO,), fits=_has_dropped),
)
_MEDICINE = (
    Verb(
        "first-aid",
        "Treat wounds, so that they heal",
        first_aid.first_aid,
        (WHO, TARGETS, MOD, LUCK, CARE),
        "f",
        opens_at="targets",
        aims_at=first_aid.patient_for,
        fits=_has_a_patient,
        unhurried=True,
    ),
    Verb(
        "trauma-team",
        "Call them, and count the rounds down",
        trauma_team.call,
        (WHOM,),
        section="Boxes",
        suits=is_mortal,
        fits=trauma_team.needs_them,
    ),
    Verb("revive", "One try against the death state", trauma_team.revive, (WHOM,), section="Boxes"),
)
_DRIVING = (
    _at_the_wheel(
        "control", "A control roll, and what a failure does", driving.control, (WHO, _MANEUVER, SPEED, MOD, LUCK)
    ),
    _at_the_wheel("ram", "Drive into a vehicle or a person", driving.ram, (WHO, TARGETS, SPEED, MOD, LUCK)),
    _at_the_wheel("crash", "Hit something that does not dodge", driving.crash, _CRASH),
)

GAME_VERBS = (
    Verb(
        "hack",
        "One task against a system, its ICE or a rival decker",
        hacking.hack,
        _HACK,
        "h",
        opens_at="task",
        suits=is_decker,
    ),
    Verb("damage", "A hit settled at the table, through armor", blasts.damage, _DAMAGE, "d", "Boxes"),
    Verb("check", "A skill against a target number", checks.check, _CHECK, "k", opens_at="skill", unhurried=True),
    Verb("aim", "+1 on the next attack, up to +3", aim.aim, (WHO,), "A"),
    Verb("reload", "Fill a gun", guns.reload, (WHO, GUN, AMMO), "R", opens_at="weapon"),
    Verb("unjam", "Clear a jammed gun", guns.unjam, (WHO, GUN), "U", opens_at="weapon"),
    Verb(
        "blast",
        "An area attack: one damage roll for each target",
        blasts.blast,
        _BLAST,
        "b",
        opens_at="targets",
        radius=blasts.radius,
    ),
    Verb(
        "stabilize",
        "Stop someone's death saves",
        first_aid.stabilize,
        (WHO, TARGETS, MOD, LUCK, CARE),
        "S",
        opens_at="targets",
        aims_at=first_aid.patient_for,
        unhurried=True,
    ),
    Verb("fast-draw", "+3 initiative and -3 to hit, for a round", fast_draw.fast_draw, (WHO,), "F", "Turns"),
    Verb("save", "Call for a stun or death save now", stun_and_death.call_for_save, _SAVE, section="Boxes"),
    Verb("system", "Add a system, by name or by INT", mainframes.system, _SYSTEM, "Y", "Roster"),
    *field_verbs(field.take_cover, _TAKE_COVER, surprise.surprise, surprise.ambush),
    *(verb._replace(release=2) for verb in _CLOSE_IN + _MEDICINE + _DRIVING),
    *vehicles.VERBS,
    downtime_verb(*first_aid.HEALING),
)
