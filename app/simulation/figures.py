"""From counts to chances with their margins of error, and one plain sentence."""

from math import sqrt
from typing import NamedTuple

from firefight.rules.engine.chases import pursuits
from firefight.rules.fight.encounter import CREW, Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema.documents import Document
from firefight.rules.tactics.playout import Totals, sides_standing, takes_part

SOLID = "▆"
"""Short of a full cell, so that bars do not run into each other."""
_Z = 1.96
"""Margins are at 95%."""
_LEFT_OUT = (
    "talk, cleverness, seeking cover, grenades, Luck and Karma, first aid under fire, drugs, powers, support spells"
)


class Chance(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, times: int, out_of: int) -> "Chance":
        """Wilson's interval, which stays honest at 0% and 100%."""
        value, weight = times / out_of, _Z**2 / out_of
        middle, spread = value + weight / 2, _Z * sqrt(value * (1 - value) / out_of + weight / (4 * out_of))
        return cls(value, max(0.0, (middle - spread) / (1 + weight)), min(1.0, (middle + spread) / (1 + weight)))

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    def __str__(self) -> str:
        """Only what always or never happened is 100% or 0%."""
        percent = f"{self.value:.0%}"
        percent = "<1%" if 0 < self.value < 0.01 else ">99%" if 0.99 < self.value < 1 else percent
        return f"{percent:>4} ±{max(1, round(100 * self.margin)):<2}"

    def bar(self, width: int) -> tuple[str, str, str]:
        """What is sure, the margin, and the rest."""
        low, high = round(self.low * width), round(self.high * width)
        return SOLID * low, "░" * (high - low), "·" * (width - high)


class Fate(NamedTuple):
    who: Combatant
    down: Chance
    """The chance of being down or dead."""
    dead: Chance
    fled: Chance
    harm: float
    """The boxes that they mark in a fight."""
    takes_part: bool


class RunFigures(NamedTuple):
    """How the decker's plan went."""

    finished: Chance
    alarm: Chance
    dumped: Chance
    tally: float

    def chances(self) -> dict[str, Chance]:
        return {"plan finished": self.finished, "alarm tripped": self.alarm, "decker dumped": self.dumped}


class Figures(NamedTuple):
    fights: int
    wins: dict[str, Chance]
    undecided: Chance
    rounds: float
    rounds_margin: float
    crew_death: Chance
    fates: tuple[Fate, ...]
    left_out: str
    run: RunFigures | None = None
    getaway: Chance | None = None
    """In a chase: the chance that the quarry is never stopped."""
    quarry: str = ""

    def other_chances(self) -> dict[str, Chance]:
        return (self.run.chances() if self.run else {}) | (
            {f"{self.quarry} gets away": self.getaway} if self.getaway else {}
        )

    def sentence(self) -> str:
        if self.undecided.value > 0.5:
            return f"Nobody can finish this fight {_how_often(self.undecided)}."
        side = CREW if CREW in self.wins else max(self.wins, key=lambda side: self.wins[side].value)
        they = "The crew" if side == CREW else f"The {side} side"
        wins = f"{they} wins {_how_often(self.wins[side])}" if self.wins[side].value else f"{they} never won"
        crew = [fate for fate in self.fates if fate.who.crew and not fate.who.dead]
        if not crew:
            return f"{wins}."
        if not self.crew_death.value:
            return f"{wins}, and none of them died."
        likeliest = f", most often {max(crew, key=lambda fate: fate.dead.value).who.name}" if len(crew) > 1 else ""
        return f"{wins}, and someone of theirs dies {_how_often(self.crew_death)}{likeliest}."

    def rounds_text(self) -> str:
        return f"{self.rounds:.1f} ±{max(0.1, self.rounds_margin):.1f}"


def _how_often(chance: Chance) -> str:
    if chance.value >= 0.95:
        return "every time" if chance.value == 1 else "almost always"
    return f"{round(10 * chance.value)} times in 10" if chance.value >= 0.15 else f"1 time in {round(1 / chance.value)}"


def is_listed(who: Combatant) -> bool:
    """A drone can do harm, and a parked car cannot."""
    return who.is_person or (who.takes_turns and not who.ice)


def figures(encounter: Encounter, totals: Totals) -> Figures:
    fights = totals.fights
    rounds = totals.rounds / fights
    variance = max(0.0, totals.squared_rounds / fights - rounds**2)
    shown = (who for who in encounter.combatants if is_listed(who))
    fates = (
        Fate(
            who,
            Chance.of(totals.down[who.id], fights),
            Chance.of(totals.dead[who.id], fights),
            Chance.of(totals.fled[who.id], fights),
            totals.harm[who.id] / fights,
            takes_part(encounter, who),
        )
        for who in sorted(shown, key=lambda who: not who.crew)
    )
    chases = pursuits(encounter)
    sides = sorted(sides_standing(encounter) | {*totals.wins}, key=lambda side: (side != CREW, side))
    return Figures(
        fights,
        {side: Chance.of(totals.wins[side], fights) for side in sides},
        Chance.of(fights - totals.wins.total(), fights),
        rounds,
        _Z * sqrt(variance / fights),
        Chance.of(totals.crew_deaths, fights),
        tuple(fates),
        _left_out(encounter),
        _run(totals) if any(system.plan for system in encounter.systems) else None,
        Chance.of(totals.run["got away"], fights) if chases else None,
        chases[0].quarry.name if chases else "",
    )


def _run(totals: Totals) -> RunFigures:
    finished, alarm, dumped = (Chance.of(totals.run[name], totals.fights) for name in ("finished", "alarm", "dumped"))
    return RunFigures(finished, alarm, dumped, totals.run["tally"] / totals.fights)


def _left_out(encounter: Encounter) -> str:
    idle = [who for who in encounter.combatants if who.is_person and not (who.down or takes_part(encounter, who))]
    reserves, others = [who for who in idle if who.reserve], [who for who in idle if not who.reserve]
    run = "" if any(system.plan for system in encounter.systems) else "a decker's run with no plan, "
    sentences = [f"Left out: {run}{_LEFT_OUT}."]
    if others:
        sentences.append(f"No part is taken by {names(others)}.")
    if reserves:
        sentences.append(f"Nothing calls in {names(reserves)}, who would make it harder.")
    return " ".join(sentences)


def as_json(found: Figures, seed: int) -> Document:
    return (
        {
            "fights": found.fights,
            "seed": seed,
            "rounds": found.rounds,
            "undecided": found.undecided.value,
            "wins": {side: chance.value for side, chance in found.wins.items()},
            "crew_death": found.crew_death.value,
            "combatants": [
                {"name": fate.who.name, "side": fate.who.side, "harm": fate.harm}
                | {name: getattr(fate, name).value for name in ("down", "dead", "fled")}
                for fate in found.fates
            ],
            "margin": Chance.of(found.fights // 2, found.fights).margin,
            "summary": found.sentence(),
            "left_out": found.left_out,
        }
        | ({"run": _run_as_json(found.run)} if found.run else {})
        | ({"getaway": found.getaway.value} if found.getaway else {})
    )


def _run_as_json(run: RunFigures) -> Document:
    return {"finished": run.finished.value, "alarm": run.alarm.value, "dumped": run.dumped.value, "tally": run.tally}
