"""Playing a fight to its end by everyone's tactics, with the real rules and nobody reading the log."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from firefight.rules.engine.dice import app_die
from firefight.rules.engine.questions import DiceCup
from firefight.rules.engine.resolve import apply_consequences, verbs_of
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, Scene
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.tactics.auto import play_turn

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

    @classmethod
    def none(cls) -> "Totals":
        return cls(0, 0, 0, Counter(), 0, Counter(), Counter(), Counter(), Counter())

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[operator]


def sides_standing(encounter: Encounter) -> set[str]:
    sides: set[str] = set()
    for who in encounter.combatants:
        if who.side not in sides and who.is_standing:
            sides.add(who.side)
    return sides


def must_be_a_fight(encounter: Encounter) -> None:
    if len(sides := sides_standing(encounter)) < 2:
        standing = f"Only {min(sides)} has anyone standing" if sides else "Nobody is standing"
        raise Refusal(f"{standing}, so there is no fight to play out. Add opponents, or give the crew side = crew.")


def dice_for(encounter: Encounter, seed: int, number: int) -> Encounter:
    """Each fight's dice follow from the seed and its number, and are none of those that the real fight will roll."""
    ready = tuple(map(rules_of(encounter).readied, encounter.combatants))
    return changed(encounter, seed=app_die(~seed, number, 2**62), rolls=0, combatants=ready)


def play_out(encounter: Encounter) -> tuple[AnyScene, int]:
    """The scene at its end, and the last round that counts: in a stalemate, the last in which anyone was hurt."""
    scene: AnyScene = Scene(encounter, DiceCup(encounter.seed, encounter.rolls, {}, ()), unread=True)
    next_turn, last_round = verbs_of(encounter.rules)["next"].run, max(1, encounter.round) - 1 + MOST_ROUNDS
    blood, bled_in = 0, encounter.round
    while True:
        if (who := scene.encounter.combatant(scene.encounter.acting)) and who.in_the_fray:
            play_turn(scene, who)
        if len(scene.scores) > blood:
            blood, bled_in = len(scene.scores), scene.encounter.round
        if len(sides_standing(scene.encounter)) < 2:
            return scene, scene.encounter.round
        if not who or scene.encounter.acting in (who.id, ""):  # one who flees has passed the turn on
            next_turn(scene)
            apply_consequences(scene)
        scene.lines.clear()
        scene.moves.clear()
        if scene.encounter.round > min(last_round, bled_in + MOST_BLOODLESS_ROUNDS):
            return scene, bled_in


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
        scene, last_round = play_out(dice_for(encounter, seed, number))
        lasted = max(1, last_round - max(1, encounter.round) + 1)
        fights, rounds, squared = fights + 1, rounds + lasted, squared + lasted**2
        if len(standing := sides_standing(scene.encounter)) == 1:
            totals.wins.update(standing)
        end = _after_the_dying(scene)
        crew_deaths += any(who.dead and who.id in living for who in end.combatants)
        for who in end.combatants:
            if who.down:
                (totals.fled if who.left and not who.dead else totals.down)[who.id] += 1
                totals.dead[who.id] += who.dead
        for score in scene.scores:
            totals.harm[score.by] += score.amount
    return totals._replace(fights=fights, rounds=rounds, squared_rounds=squared, crew_deaths=crew_deaths)
