"""The commands of the magician, the critter, the medic, the rigger and the decker."""

from collections.abc import Callable
from typing import Any

from firefight.rules.commands.decking import is_decker
from firefight.rules.commands.params import PROGRAM
from firefight.rules.commands.vehicles import VEHICLES, is_driving
from firefight.rules.engine.verbs import MOD, TARGETS, WHO, Param, Verb, fixed
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.schema import limits
from firefight.rules.shadowrun.magic import astral, powers, spell_defense, spirits, sustaining
from firefight.rules.shadowrun.matrix import gray_ic, system_test
from firefight.rules.shadowrun.medicine import first_aid
from firefight.rules.shadowrun.params import FALLBACK, KARMA, POOL, REROLLS, for_test
from firefight.rules.shadowrun.sheet import Sheet
from firefight.rules.shadowrun.vehicles import crashes, driving

MAGIC, MATRIX = "Magic", "The Matrix"
_EFFORT = (MOD, KARMA, FALLBACK, REROLLS)


def _of(test: Callable[[Sheet], object]) -> dict[str, Any]:
    """A command fits, and its form starts with, whoever passes the test."""
    return {"suits": test, "fits": lambda encounter, who: test(who)}


def _sustained(encounter: Encounter, who: Sheet | None) -> list[str]:
    return list(dict.fromkeys(spell.spell for spell in who.sustaining)) if who else []


def _powers(encounter: Encounter, who: Sheet | None) -> list[str]:
    return [power.name for power in powers.usable(who)] if who else []


def _a_spirit(encounter: Encounter, who: Sheet) -> Combatant | None:
    found = [one for one in encounter.combatants if isinstance(one, Sheet) and one.spirit and not one.sidelined]
    return min(found, key=lambda one: one.side == who.side, default=None)


def _a_drone(encounter: Encounter, who: Sheet) -> Combatant | None:
    return next((one for one in encounter.combatants if one.is_remote and one.side == who.side and not one.dead), None)


def _can_banish(encounter: Encounter, who: Sheet) -> bool:
    return "conjuring" in who.skills and (spirit := _a_spirit(encounter, who)) is not None and spirit.side != who.side


def _has_a_patient(encounter: Encounter, who: Sheet) -> bool:
    return "biotech" in who.skills and not who.down and first_aid.patient_for(encounter, who) is not None


def _is_traced(encounter: Encounter, who: Sheet) -> bool:
    return not who.ice and (host := encounter.system(who.jacked_in)) is not None and bool(host.trace)


def _against_a_trace(name: str, text: str, run: Callable[..., None]) -> Verb:
    """Its form opens at the utility, without which the test seldom passes."""
    params = (WHO, PROGRAM._replace(key="u"), POOL, *_EFFORT)
    return Verb(name, text, run, params, "", MATRIX, opens_at="program", suits=is_decker, fits=_is_traced)


_CONJURE = (
    WHO,
    Param("kind", "text", "the kind of spirit", "required", options=fixed(*spirits.KINDS)),
    Param("force", "number", "if not the lower of Charisma and Conjuring", key="f", low=1),
    Param("astral", "flag", "it does not manifest", key="a"),
    *_EFFORT,
    *for_test("drain", "", KARMA, FALLBACK),
)
_DROP = (WHO, Param("spell", "text", "which, if not the last", "optional", options=_sustained))
_DEFEND = (
    WHO,
    Param("dice", "number", "Magic Pool dice to set aside", "required", low=0),
    TARGETS._replace(place="optional", help="for whom, if not the whole side"),
)
_POWER = (
    *(WHO, TARGETS, Param("power", "choice", "which power", key="p", options=_powers), *_EFFORT),
    *for_test("resist", "e", POOL, KARMA, FALLBACK),
    *for_test("defense", "d", POOL),
)
_TASK = Param("task", "text", "in your own words", "optional")
_FIRST_AID = (
    *(WHO, TARGETS, Param("medkit", "flag", "no, if there is none", key="d")),
    *(Param("conditions", "choice", "for the work", key="c", options=fixed(*first_aid.CONDITIONS)), *_EFFORT),
)
_SPEED = Param("speed", "number", "in metres a turn, if it has changed", key="s", low=0, high=limits.NUMBER)
_CONTROL = (
    WHO,
    Param(
        "maneuver",
        "choice",
        "a stunt needs a test",
        "optional",
        "t",
        fixed("cruise", "stunt", "stop"),
        lambda *_: "cruise",
    ),
    *(_SPEED, Param("terrain", "choice", "from now on", key="e", options=fixed(*crashes.TERRAIN)), POOL, *_EFFORT),
)

TEAM_VERBS = (
    Verb(
        "drop",
        "End a sustained spell",
        sustaining.drop,
        _DROP,
        "D",
        MAGIC,
        opens_at="spell",
        **_of(lambda who: who.sustaining),
    ),
    Verb(
        "spell-defense",
        "Set Magic Pool aside against spells",
        spell_defense.set_aside,
        _DEFEND,
        "",
        MAGIC,
        opens_at="dice",
        **_of(lambda who: who.spells),
    ),
    Verb(
        "conjure",
        "Call a spirit, and take the drain",
        spirits.conjure,
        _CONJURE,
        "G",
        MAGIC,
        opens_at="kind",
        **_of(lambda who: "conjuring" in who.skills),
    ),
    Verb(
        "service",
        "A spirit does a service",
        spirits.serve,
        (WHO, _TASK),
        "",
        MAGIC,
        opens_at="task",
        **_of(lambda who: who.spirit and who.spirit.services),
    ),
    Verb(
        "banish",
        "Wear a spirit's Force down",
        spirits.banish,
        (WHO, TARGETS, *_EFFORT),
        "",
        MAGIC,
        opens_at="targets",
        aims_at=_a_spirit,
        fits=_can_banish,
    ),
    Verb(
        "perceive",
        "See astrally, or stop",
        astral.perceive,
        (WHO,),
        "",
        MAGIC,
        **_of(lambda who: who.stats.get("magic")),
    ),
    Verb(
        "project",
        "Leave the body, or return to it",
        astral.project,
        (WHO,),
        "",
        MAGIC,
        **_of(lambda who: who.stats.get("magic")),
    ),
    Verb(
        "manifest",
        "A spirit takes a body, or gives it up",
        astral.manifest,
        (WHO,),
        "",
        MAGIC,
        **_of(lambda who: who.spirit),
    ),
    Verb(
        "spot",
        "Look for someone whom a spell hides",
        sustaining.spot,
        (WHO, TARGETS, *_EFFORT),
        "",
        MAGIC,
        opens_at="targets",
    ),
    Verb(
        "power",
        "Turn a critter's power on someone",
        powers.use_power,
        _POWER,
        "B",
        MAGIC,
        opens_at="targets",
        repeats=True,
        **_of(powers.usable),
    ),
    Verb(
        "escape",
        "Get out of what has engulfed them",
        powers.escape,
        (WHO, *_EFFORT),
        "",
        MAGIC,
        **_of(lambda who: who.has(powers.ENGULFED)),
    ),
    Verb(
        "first-aid",
        "Take a level off a wound, or stabilize the dying",
        first_aid.first_aid,
        _FIRST_AID,
        "f",
        opens_at="targets",
        aims_at=first_aid.patient_for,
        fits=_has_a_patient,
        unhurried=True,
    ),
    Verb(
        "control",
        "This turn's driving: cruise, stop, or try a stunt",
        driving.control,
        _CONTROL,
        "L",
        VEHICLES,
        opens_at="maneuver",
        fits=is_driving,
    ),
    Verb(
        "order",
        "Leave drones to their autopilots",
        driving.order,
        (WHO, TARGETS, _TASK._replace(place="named", key="k")),
        "",
        VEHICLES,
        opens_at="targets",
        aims_at=_a_drone,
        fits=_a_drone,
    ),
    Verb("crash", "A vehicle crashes, with no test", driving.crash, (WHO, _SPEED), "", VEHICLES),
    _against_a_trace("logoff", "Leave gracefully, and end a trace", system_test.log_off),
    _against_a_trace("stall", "Hold a trace up for a turn", system_test.stall),
    Verb(
        "load",
        "Bring a crashed utility back",
        gray_ic.load,
        (WHO, PROGRAM),
        "",
        MATRIX,
        **_of(lambda who: who.matrix.crashed),
    ),
    Verb(
        "release",
        "Stop suppressing crashed IC",
        gray_ic.release,
        (WHO,),
        "",
        MATRIX,
        **_of(lambda who: who.matrix.suppressed),
    ),
)
