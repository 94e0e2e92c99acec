"""Playing a fight to its end by everyone's tactics, with the real rules and nobody reading the log."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from firefight.rules.engine.chases import pursuits
from firefight.rules.engine.dice import app_die
from firefight.rules.engine.questions import DiceCup
from firefight.rules.engine.resolve import apply_consequences, verbs_of
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, Scene
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import NEXT_RESERVE
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.tactics.auto import play_turn
from firefight.rules.tactics.decking import is_finished, is_running

MOST_ROUNDS = 100
MOST_BLOODLESS_ROUNDS = 25
"""After this many rounds in a row with nobody hurt, the fight is a stalemate."""


class Totals(NamedTuple):
    """The totals hold only counts, so that fights add up to the same in any order."""

    fights: int
    rounds: int
    squared_rounds: int
    wins: Counter[str]
    """Wins by side. The other fights were undecided."""
    crew_deaths: int
    """Fights in which any of the crew died."""
    down: Counter[str]
    """This and the counters below it are by combatant id."""
    dead: Counter[str]
    fled: Counter[str]
    harm: Counter[str]
    run: Counter[str]
    """The runs that were `finished`, set off the `alarm` or got a decker `dumped`, and the sum of their `tally`.

    `got away` counts the chases that the quarry won.
    """

    @classmethod
    def none(cls) -> "Totals":
        return cls(0, 0, 0, Counter(), 0, Counter(), Counter(), Counter(), Counter(), Counter())

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


def sides_standing(encounter: Encounter) -> set[str]:
    sides: set[str] = set()
    for who in encounter.combatants:
        if who.side not in sides and who.is_standing:
            sides.add(who.side)
    return sides


def must_be_a_fight(encounter: Encounter) -> None:
    if len(sides := sides_standing(encounter)) < 2 and not _more_to_come(encounter, is_running(encounter)):
        standing = f"Only {min(sides)} has anyone standing" if sides else "Nobody is standing"
        raise Refusal(f"{standing}, so there is no fight to play out. Add opponents, or give the crew side = crew.")


def dice_for(encounter: Encounter, seed: int, number: int) -> Encounter:
    """Each fight's dice follow from the seed and its number, and are none of those that the real fight will roll."""
    ready = tuple(map(rules_of(encounter).readied, encounter.combatants))
    return changed(encounter, seed=app_die(~seed, number, 2**62), rolls=0, combatants=ready)


class PlayedOut(NamedTuple):
    scene: AnyScene
    last_round: int
    """In a stalemate, it is the last round in which anyone was hurt."""
    after_the_run: Encounter
    """The fight as it stood when the decker finished the plan, or could go on no longer."""


def _more_to_come(encounter: Encounter, is_run_on: bool) -> bool:
    """The fight is not over while a run is on or a wave is on its way, so long as any of the crew is up."""
    if not (is_run_on or encounter.timers):
        return False
    is_wave_due = any(timer.reserve for timer in encounter.timers) and any(who.reserve for who in encounter.combatants)
    return (is_run_on or is_wave_due) and any(
        who.crew and who.is_person and not who.down for who in encounter.combatants
    )


def play_out(encounter: Encounter) -> PlayedOut:
    """Deckers and ICE take their turns only where a system has a plan."""
    scene: AnyScene = Scene(encounter, DiceCup(encounter.seed, encounter.rolls, {}, ()), unread=True)
    next_turn, last_round = verbs_of(encounter.rules)["next"].run, max(1, encounter.round) - 1 + MOST_ROUNDS
    blood, bled_in = 0, encounter.round
    has_a_plan, is_run_on, run = any(system.plan for system in encounter.systems), is_running(encounter), encounter
    while True:
        who = scene.encounter.combatant(scene.encounter.acting)
        if who and (who.in_the_fray or (has_a_plan and who.jacked_in)):
            play_turn(scene, who)
        if is_run_on:
            run, is_run_on = scene.encounter, is_running(scene.encounter)
        if len(scene.scores) > blood or is_run_on:
            blood, bled_in = len(scene.scores), scene.encounter.round
        if len(sides_standing(scene.encounter)) < 2 and not _more_to_come(scene.encounter, is_run_on):
            return PlayedOut(scene, scene.encounter.round, run)
        if not who or scene.encounter.acting in (who.id, ""):  # one who flees has passed the turn on
            next_turn(scene)
            apply_consequences(scene)
        scene.lines.clear()
        scene.moves.clear()
        is_stale = scene.encounter.round > bled_in + MOST_BLOODLESS_ROUNDS and not scene.encounter.timers
        if scene.encounter.round > last_round or is_stale:
            return PlayedOut(scene, bled_in, run)


def _winners(encounter: Encounter) -> set[str]:
    """A decker who is left alone has not lost."""
    deckers = (who.side for who in encounter.combatants if who.jacked_in and who.crew and not who.down)
    return sides_standing(encounter) or {*deckers}


def _how_the_run_went(before: Encounter, after: Encounter) -> dict[str, int]:
    pairs = [(was, now) for was, now in zip(before.systems, after.systems, strict=True) if was.plan]
    alarms = (event.stance == "active" and event.at in now.fired for _, now in pairs for event in now.events)
    return {
        "finished": all(is_finished(after, now) for _, now in pairs),
        "alarm": any(alarms),
        "dumped": any(now.dumps > was.dumps for was, now in pairs),
        "tally": sum(now.tally for _, now in pairs),
    }


def _after_the_dying(scene: AnyScene) -> Encounter:
    """Whoever is left dying lives only if a friend who is still standing saves them in time."""
    rules, scene.anyway, scene.unhurried = rules_of(scene.encounter), True, True
    for who in scene.combatants:
        if who.badly_hurt and who.is_person and not (who.dead or who.reserve):
            friends = [one for one in scene.combatants if one.side == who.side and one.is_person and one.is_standing]
            rules.after_the_fight(scene, who, [one for one in friends if one.id != who.id])
    return scene.encounter


def play_many(encounter: Encounter, seed: int, numbers: Iterable[int]) -> Totals:
    totals, fights, rounds, squared, crew_deaths = Totals.none(), 0, 0, 0, 0
    living = {who.id for who in encounter.combatants if who.crew and who.is_person and not who.dead}
    for number in numbers:
        scene, last_round, after_the_run = play_out(dice_for(encounter, seed, number))
        lasted = max(1, last_round - max(1, encounter.round) + 1)
        fights, rounds, squared = fights + 1, rounds + lasted, squared + lasted**2
        if len(standing := _winners(scene.encounter)) == 1:
            totals.wins.update(standing)
        if any(system.plan for system in encounter.systems):
            totals.run.update(_how_the_run_went(encounter, after_the_run))
        for pursuit in pursuits(encounter)[:1]:
            ended = scene.encounter.chase_ended
            totals.run["got away"] += ended == "escape" or (ended is None and standing == {pursuit.quarry.side})
        end = _after_the_dying(scene)
        crew_deaths += any(who.dead and who.id in living for who in end.combatants)
        for who in end.combatants:
            if who.down:
                (totals.fled if who.left and not who.dead else totals.down)[who.id] += 1
                totals.dead[who.id] += who.dead
        for score in scene.scores:
            totals.harm[score.by] += score.amount
    return totals._replace(fights=fights, rounds=rounds, squared_rounds=squared, crew_deaths=crew_deaths)


def takes_part(encounter: Encounter, who: Combatant) -> bool:
    """A decker does where a system has a plan, and a reserve does if a timer or an event that can fire calls them."""
    if who.jacked_in:
        return any(system.plan for system in encounter.systems)
    if not who.reserve:
        return who.in_the_fray
    live = [system for system in encounter.systems if system.plan or encounter.devices_of(system)]
    calls = (*encounter.timers, *(event for system in live for event in system.upcoming()))
    return any(call.sends(who.name, who.group, who.side, NEXT_RESERVE) for call in calls)
