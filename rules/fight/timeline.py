"""The phase timeline: act on your initiative and every 10 lower."""

from operator import attrgetter
from typing import Annotated, NamedTuple

from firefight.rules.fight.encounter import Combatant, Encounter, Turn
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between

PHASE_STEP = 10
PhaseStep = Annotated[int, between(2, limits.RATING), "A further turn comes this many points lower"]
_MOST_PHASES = 100


class Slot(NamedTuple):
    who: Combatant
    turn: Turn


def phases(initiative: int, step: int = PHASE_STEP) -> range:
    return range(max(initiative, 1), 0, -step)[:_MOST_PHASES]


def slots(encounter: Encounter) -> list[Slot]:
    """The whole round in order. Ties go to the higher total, the game's tiebreak, then roster order."""
    quickest_first = sorted(encounter.combatants, key=lambda who: (who.initiative or 0, who.tiebreak), reverse=True)
    found = [Slot(who, turn) for who in quickest_first if not who.sidelined for turn in who.turns]
    return sorted(found, key=attrgetter("turn.phase"), reverse=True)


def upcoming(encounter: Encounter) -> list[Slot]:
    """The turns still to come. One that was interrupted goes first."""
    waiting = [slot for slot in slots(encounter) if slot.turn.state == "waiting"]
    return sorted(waiting, key=lambda slot: not slot.turn.interrupted)


def up_next(encounter: Encounter) -> Slot | None:
    """The first of `upcoming`, without sorting the rest."""
    first, best = None, None
    for who in encounter.combatants:
        for turn in who.turns:
            if turn.state == "waiting":
                rank = (turn.interrupted, turn.phase, who.initiative or 0, who.tiebreak)
                if (best is None or rank > best) and not who.sidelined:
                    first, best = (who, turn), rank
    return first and Slot(*first)


def paying_turn(who: Combatant) -> Turn | None:
    """The turn that an action made now comes out of: this one, a held one, or the next."""
    return who.turn("acting") or who.turn("held") or who.turn("waiting")


def round_is_fresh(encounter: Encounter) -> bool:
    turns = (turn for who in encounter.combatants for turn in who.turns)
    return not any(turn.actions or turn.interrupted or turn.state in ("done", "held") for turn in turns)
