"""`firefight simulate`: its progress, and its figures as text."""

import sys
import textwrap
from collections.abc import Iterator

import click
from rich.cells import cell_len, set_cell_size

from firefight.app.simulation.batches import played_out
from firefight.app.simulation.figures import SOLID, Chance, Figures, figures
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.words import counted
from firefight.rules.tactics.playout import Totals, must_be_a_fight

_WIDTH, _NAME, _BAR = 79, 16, 10


def simulate(encounter: Encounter, seed: int, fights: int, jobs: int) -> Figures:
    must_be_a_fight(encounter)
    so_far, hidden = Totals.none(), not sys.stderr.isatty()
    with click.progressbar(length=fights, label="Playing it out", show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        for totals in played_out(encounter, seed, range(fights), jobs):
            bar.update(totals.fights - so_far.fights)
            so_far = totals
    return figures(encounter, so_far)


def as_text(found: Figures) -> Iterator[str]:
    names = min(_NAME, max(map(cell_len, ("undecided", *found.wins, *(fate.who.name for fate in found.fates)))))

    def row(name: str, *cells: str) -> str:
        return "  ".join((set_cell_size(name, names), *cells)).rstrip()

    def bar(chance: Chance, width: int) -> str:
        return f"{''.join(chance.bar(width))} {chance}"

    yield from (*textwrap.wrap(found.sentence(), _WIDTH), "")
    yield from (row(side, bar(chance, 3 * _BAR), "wins") for side, chance in found.wins.items())
    if found.undecided.value:
        yield row("undecided", bar(found.undecided, 3 * _BAR))
    yield from (row("rounds", found.rounds_text()), "")
    if others := found.other_chances():
        yield from (row("", bar(chance, 3 * _BAR), name) for name, chance in others.items())
        yield from (*([row("tally", f"{found.run.tally:.1f}")] if found.run else []), "")
    yield row("", "down".ljust(_BAR + 9), "dead".ljust(_BAR + 9), "boxes dealt")
    most = max(fate.harm for fate in found.fates) or 1
    for fate in found.fates:
        dealt = f"{SOLID * round(_BAR * fate.harm / most):·<{_BAR}} {fate.harm:4.1f}"
        if fate.takes_part:
            yield row(fate.who.name, bar(fate.down, _BAR), bar(fate.dead, _BAR), dealt)
    yield from ("", *textwrap.wrap(f"{counted(found.fights, 'fight')}, margins at 95%. {found.left_out}", _WIDTH))


def side_by_side(before: Figures, after: Figures, name: str) -> Iterator[str]:
    left, right = _by_name(before), _by_name(after)
    width = min(2 * _NAME, max(map(cell_len, left | right)))
    yield f"{'':<{width}}  {'as it stands':<14}with {name}"
    for label in left | right:
        yield f"{set_cell_size(label, width)}  {left.get(label, ''):<14}{right.get(label, '')}".rstrip()
    yield from ("", *textwrap.wrap(f"As it stands: {before.sentence()}", _WIDTH))
    yield from textwrap.wrap(f"With {name}: {after.sentence()}", _WIDTH)
    method = f"{counted(after.fights, 'fight')} each, from the same dice, with margins at 95%. {after.left_out}"
    yield from ("", *textwrap.wrap(method, _WIDTH))


def _by_name(found: Figures) -> dict[str, str]:
    chances = {f"{side} wins": chance for side, chance in found.wins.items()}
    chances |= {"undecided": found.undecided, "a crew death": found.crew_death, **found.other_chances()}
    for fate in (fate for fate in found.fates if fate.takes_part):
        chances |= {f"{fate.who.name} down": fate.down, f"{fate.who.name} dead": fate.dead}
    return {"rounds": f" {found.rounds_text()}"} | {label: str(chance) for label, chance in chances.items()}
