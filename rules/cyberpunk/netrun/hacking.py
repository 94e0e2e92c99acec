"""A decker's task: one roll against a system, its ICE or a rival."""

from collections.abc import Sequence

from firefight.rules.commands.decking import hack_target, hack_verb, program_param
from firefight.rules.commands.params import NAMED, PROGRAM
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import roll_off, sized_up
from firefight.rules.cyberpunk.checks.mechanics import Roll, Side, mechanics_of
from firefight.rules.cyberpunk.checks.modifiers import LUCK, situation
from firefight.rules.cyberpunk.checks.stances import STANCES
from firefight.rules.cyberpunk.netrun import sides
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.systems import Mainframe
from firefight.rules.cyberpunk.sheet.wounds import marked
from firefight.rules.engine import tally
from firefight.rules.engine.devices import if_it_works, switch_meant, task_succeeds
from firefight.rules.engine.forecast import NEXT_EVENT, Odds
from firefight.rules.engine.verbs import MOD, Draft, Param, fixed
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.report import Line, Term, rolled
from firefight.rules.schema.words import key

TASKS = ("find", "edit", "modify code", "sleaze", "attack", "escape", "hide")
_HARMFUL_TASKS = ("attack", "crash", "kill")


def hack(
    scene: CyberpunkScene,
    who: Sheet,
    system: str,
    task: str = "",
    program: str = "",
    stance: str = "",
    named: Sequence[str] = (),
    mod: int = 0,
    luck: int = 0,
    device: str = "",
    state: str = "",
) -> None:
    """Whatever is tried, one roll settles it. Win or lose, that roll may raise the tally."""
    found = hack_target(scene.encounter, who, system)
    rival = scene.now(found) if isinstance(found, Combatant) else None
    host = scene.system((rival.jacked_in or who.jacked_in) if rival else found.id)
    switch = switch_meant(scene.encounter, host, task, device, state) if host and not rival else None
    headline = scene.headline(
        f"{who.name} > {(rival or host).name}, {task or switch or ('attack' if rival else 'hack')}"
    )

    if (
        host
        and not (rival or switch)
        and task.casefold().startswith(_HARMFUL_TASKS)
        and (loose := _ice_at_large(scene, host))
    ):
        scene.warn(f"This is aimed at {host.name}, and harms no ICE. To hit {loose.name}, name it as the system")

    if rival and rival.crew != who.crew and not rival.ice:
        scene.give_away(who)
    decker = sides.decker_task(scene, who, host, program, situation(scene, named, mod), luck)
    if rival and not rival.ice:
        defender = sides.decker_defense(scene, rival, stance)
    else:
        defender = sides.system_defense(host, stance, rival)
    decker, defender = sized_up(scene, decker, defender)
    narration.foresee(
        scene, decker, defender, lambda: _odds(scene, decker, defender, host), *if_it_works(switch), *_if_it_slips(host)
    )

    if host:  # two deckers may also meet outside any system
        tally.jack_in(scene, who, host)
    contest = roll_off(scene, decker, defender)
    narration.working(scene, contest, defender.stance)
    narration.verdict(scene, headline, contest, who, f"{who.name} tries to {task or 'hack'}")
    if contest.success and rival and rival.ice and (task or "attack").casefold().startswith(_HARMFUL_TASKS):
        _hit_ice(scene, who, rival)
    if contest.success and host and not rival:
        task_succeeds(scene, who, host, task, switch)
    if host:
        count_slips(scene, host, contest.roll)


def _ice_at_large(scene: CyberpunkScene, host: Mainframe) -> Sheet | None:
    return next((one for one in scene.combatants if one.ice and one.jacked_in == host.id and not one.sidelined), None)


def count_slips(scene: CyberpunkScene, system: Mainframe, roll: Roll) -> None:
    slips = mechanics_of(scene).tally_for(scene.encounter, roll)
    tally.raise_tally(scene, system, slips.value, slips.name)


def _hit_ice(scene: CyberpunkScene, who: Sheet, ice: Sheet) -> None:
    """A hit takes 1d6 off the ICE's rating, and the ICE crashes at 0."""
    damage = rolled(
        scene.roll(who, "damage", (6,), f"damage to {ice.name}", aloud=f"damage to {scene.name_aloud(ice)}")
    )
    scene.put(marked(scene.now(ice), damage.value, 0))
    _say_ice_hit(scene, who, ice, damage)


def _say_ice_hit(scene: CyberpunkScene, who: Sheet, before: Sheet, damage: Term) -> None:
    ice = scene.now(before)
    outcome = "CRASHED" if ice.dead else f"rating {ice.ice_rating} left"
    scene.say(f"Damage to {ice.name}", [damage], [Term("rating", before.ice_rating)], outcome, "good")
    scene.score("hits", 1, who, ice)
    scene.tell(f"{who.name} {'crashes' if ice.dead else 'hits'} {ice.name}", who, ice)


def _if_it_slips(host: Mainframe | None) -> list[Line]:
    return (
        [Line("On a slip", outcome=tally.what_follows(host, 1))] if host and tally.rise_to_next_event(host) == 1 else []
    )


def _odds(scene: CyberpunkScene, decker: Side, defender: Side, host: Mainframe | None) -> Odds:
    mechanics, encounter = mechanics_of(scene), scene.encounter
    odds = {
        "success": mechanics.chance_to_win(encounter, decker, defender),
        "tally": mechanics.chance_of_tally(encounter, decker, defender, 1) if host else 0,
    }
    if host and (needed := tally.rise_to_next_event(host)):
        odds[NEXT_EVENT] = mechanics.chance_of_tally(encounter, decker, defender, needed)
    return odds


def _likely_program(draft: Draft) -> str:
    """The program that the task names. With no task, ICE is attacked."""
    task = draft.word("task") or ("attack" if any(one.ice for one in draft.combatants("system")) else "")
    return next((word for word in key(task).split("_") if word in PROGRAM.options(draft)), "")


_HACK = (
    program_param(_likely_program),
    Param("stance", "choice", "how it defends, this once", key="d", options=fixed(*STANCES)),
    *(MOD, LUCK, NAMED),
)
VERBS = (hack_verb("One task against a system, its ICE or a rival decker", hack, TASKS, *_HACK, asks=("luck",)),)
