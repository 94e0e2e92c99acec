"""Cyberpunk on the field: cover, moving, and what light and smoke do to an attack."""

from collections.abc import Sequence
from itertools import compress

from firefight.rules.commands.movement import field_verbs
from firefight.rules.cyberpunk.checks.modifiers import spend_action
from firefight.rules.cyberpunk.combat.surprise import ambush, surprise
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Cover
from firefight.rules.cyberpunk.sheet.wounds import useless_limbs
from firefight.rules.engine import effects
from firefight.rules.engine.verbs import ANYONE, Param, fixed
from firefight.rules.fight.battlefield import sight_between
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.roster import names
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import listed, pick

COVERS = Cover.NAMED
USUAL_MA = 6
RUN = 3
CRAWL = 2
"""The metres in a round for someone who has lost a leg."""
# To an attack: with plain eyes, with low-light, and with thermographic sight.
SIGHT = {
    **{"partial light": (-1, 0, 0), "dim": (-2, 0, 0), "glare": (-3, -3, -3), "dark": (-3, -3, 0)},
    **{"mist": (-1, -1, 0), "light smoke": (-2, -2, 0), "heavy smoke": (-3, -3, 0)},
}


def take_cover(scene: CyberpunkScene, who: Sequence[Sheet], sp: str, covers: str = "all") -> None:
    word = pick(sp, [*COVERS, "none"], "cover") if sp[0].isalpha() else ""
    cover = None if word == "none" else read(Cover, {"sp": COVERS.get(word, sp), "covers": covers})
    cover = cover if cover and cover.sp else None
    scene.headline(names(who), outcome=str(cover or "no cover"))
    for one in who:
        scene.change(one, cover=cover)
        scene.tell(f"{one.name} {'takes' if cover else 'leaves'} cover", one)


def visibility(encounter: Encounter, who: Sheet, target: Sheet | Place | None) -> tuple[Term, ...]:
    """Light and smoke are each met with whichever of the combatant's kinds of sight suffers least."""
    if not (hindrances := sight_between(encounter, who, target)):
        return ()
    sight = {eyes.removeprefix("natural-") for eyes in who.sight()}
    usable = (True, "low-light" in sight, "thermographic" in sight)
    return nonzero(*(Term(name, max(compress(SIGHT[name], usable))) for name in hindrances))


def allowance(who: Sheet) -> int:
    """Whoever carries someone has half their MA."""
    ma = who.present_stat("ma") if "ma" in who.stats else USUAL_MA
    return ma // 2 if who.carrying else ma


def run_left(who: Sheet) -> int:
    return max(0, (CRAWL if useless_limbs(who, "leg") else RUN * allowance(who)) - who.moved)


def go(scene: CyberpunkScene, who: Sheet, metres: int) -> str:
    """A move is an action. More than MA metres in a round is running, and 3 x MA is the most."""
    spend_action(scene, who)
    ma, gone = allowance(who), metres + (who.moved if scene.encounter.round else 0)
    if legs := useless_limbs(who, "leg"):
        if gone > CRAWL:
            scene.cannot(f"{who.name} has lost the use of the {listed(legs)}", f"Crawl {CRAWL} m in a round")
        else:
            return "crawls"
    working = f"{gone} m this round, with MA {ma}" + (
        " for carrying" if who.carrying else " assumed" if "ma" not in who.stats else ""
    )
    if gone > RUN * ma:
        scene.warn(f"Too far: {working}, where {RUN * ma} m is the most")
    else:
        scene.say(working)
    if gone <= ma:
        return "walks"
    if scene.encounter.round:
        penalty = scene.settings.all_modifiers["running"]
        effects.give(scene, who, Effect(name="running", rounds=1, rolls=dict.fromkeys(("attack", "check"), penalty)))
    return "runs"


_TAKE_COVER = (
    ANYONE,
    Param("sp", "word", "its SP, or none", "required", options=fixed(*COVERS, "none"), numeric=True, title="Behind"),
    Param(
        "covers", "word", "what it hides, if not all: such as legs,body", key="h", options=fixed("legs", "legs,body")
    ),
)
VERBS = field_verbs(take_cover, _TAKE_COVER, surprise, ambush)
