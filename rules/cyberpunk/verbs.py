"""The commands that every Cyberpunk rule set has. Each adds its own `attack`."""

from firefight.rules.commands.decking import HACKED, is_decker
from firefight.rules.commands.field import field_verbs
from firefight.rules.commands.params import AMMO, AT, FREE, GUN, NAMED, OPPOSING, OTHER_WEAPON, PROGRAM, SKILL
from firefight.rules.cyberpunk import (
    aim,
    blasts,
    checks,
    fast_draw,
    field,
    first_aid,
    guns,
    stun_and_death,
    surprise,
    tables,
)
from firefight.rules.cyberpunk.locations import LOCATIONS
from firefight.rules.cyberpunk.netrun import hacking, mainframes
from firefight.rules.cyberpunk.stances import STANCES
from firefight.rules.engine.verbs import ANYONE, MOD, TARGETS, WHO, Param, Verb, fixed
from firefight.rules.schema import limits

LUCK = Param("luck", "number", "Luck points, +1 each", key="l", low=0, once=True)
COVER = Param("cover", "number", "the SP of cover, in place of the field's", key="c", low=0, high=999, needs="body")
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
    COVER,
    AT,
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
    Verb("check", "A skill against a target number", checks.check, _CHECK, "k", opens_at="skill"),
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
        (WHO, TARGETS, MOD, LUCK),
        "S",
        opens_at="targets",
        aims_at=first_aid.patient_for,
    ),
    Verb("fast-draw", "+3 initiative and -3 to hit, for a round", fast_draw.fast_draw, (WHO,), "F", "Turns"),
    Verb("save", "Call for a stun or death save now", stun_and_death.call_for_save, _SAVE, section="Boxes"),
    Verb("system", "Add a system, by name or by INT", mainframes.system, _SYSTEM, "Y", "Roster"),
    *field_verbs(field.take_cover, _TAKE_COVER, surprise.surprise, surprise.ambush),
)
