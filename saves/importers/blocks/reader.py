"""Stat blocks in running text. The stats are the anchor: a name comes before them, and lists after."""

import heapq
import re
from collections.abc import Iterator

from firefight.saves.importers.blocks.grids import runs_in_grids
from firefight.saves.importers.blocks.leads import Lead, share_out
from firefight.saves.importers.blocks.tables import without_tables
from firefight.saves.importers.blocks.vehicles import without_vehicles
from firefight.saves.importers.findings import Blocks, Item, must_fit
from firefight.saves.importers.importer import Importer, other_importers
from firefight.saves.importers.parts.columns import row_items
from firefight.saves.importers.parts.labels import HEADING, LABEL, is_structural
from firefight.saves.importers.parts.sections import items
from firefight.saves.importers.parts.stats import Run, runs_along
from firefight.saves.importers.text import excerpt, is_nothing, unmarked

_LONGEST_BLOCK = 20_000
_LONGEST_GAP = 120
# A word or an opening bracket just before a stat makes it another's, or part of a skill such as Basic Tech.
_SETS_APART = re.compile(r"[^\W\d] ?\Z|\w ?[(:] ?\Z|\n\s*\n\s*\w")


def read_blocks(text: str, importer: Importer) -> Blocks:
    text, vehicles = without_vehicles(without_tables(unmarked(text), importer), importer)
    blocks: list[list[Item]] = []
    left_out, last = [], Run(0, 0)
    for run in _stats(text, importer):
        between = text[last.end : run.start]
        fresh_line = not last.end or text[last.end - 1] == "\n"
        lead = Lead(between, run.name, "") if run.name else share_out(between, importer, fresh_line=fresh_line)
        if blocks and not lead.name and (heading := _last_heading(between)):
            # A sheet's second form, such as a shapeshifter's.
            blocks[-1] += _lists(between, last, importer)
            blocks[-1].append(Item("other", text[run.start : run.end], doubt=f"a second set of stats, under {heading}"))
        else:
            if blocks:
                blocks[-1] += _lists(lead.before, last, importer)
            elif any(map(str.isalnum, lead.before)):
                left_out.append(f"{excerpt(lead.before.strip())}, before the first stat block")
            blocks.append(list(_opening(run, lead, importer)))
        last = run
    if blocks:
        blocks[-1] += _lists(text[last.end :], last, importer)
    elif any(map(str.isalnum, text)):
        left_out.append(f"{excerpt(text.strip())}, which is in no stat block")
    return Blocks([*map(tuple, blocks), *vehicles], left_out)


def _last_heading(text: str) -> str:
    headings = HEADING.findall(text[-200:])
    return headings[-1][1].strip() if headings and is_structural(headings[-1][1]) else ""


def _opening(run: Run, lead: Lead, importer: Importer) -> Iterator[Item]:
    name, _, particulars = lead.name.lstrip("# |").partition(" | ")
    yield Item("name", name, guess="" if lead.sure else "the name, since no line of its own gives it")
    yield from row_items(run.cells, importer)
    yield from (Item("other", "", doubt=doubt) for doubt in run.doubts)
    for text in (particulars, lead.after, *run.between):
        yield from _lists(text, Run(0, 0), importer)


def _lists(text: str, run: Run, importer: Importer) -> Iterator[Item]:
    if not any(map(str.isalnum, text)):
        return
    if run.shares_table:
        yield Item("other", "", guess="what follows the table belongs to this row alone")
    head = text[:_LONGEST_BLOCK]
    starts = [
        run.start for other in other_importers(importer) for run in _joined(head, other) if other.enough(run.stats)
    ]
    end = min(starts, default=len(head))
    yield from items(head[:end])
    if rest := text[end : end + _LONGEST_GAP].strip() if text[end:].strip() else "":
        why = "it is another game's block" if starts else f"a block is read for {_LONGEST_BLOCK:,} characters"
        yield Item("other", rest, doubt=f"this and all after it, since {why}")


def _stats(text: str, importer: Importer) -> Iterator[Run]:
    """Yield the runs that are a combatant's stats. Others, such as a vehicle's Body, stay in the text."""
    count = 0
    for run in _joined(text, importer):
        if (len(run.stats) >= 3 or importer.enough(run.stats)) and not all(is_nothing(cell) for _, cell in run.cells):
            must_fit(count := count + 1)
            yield run


def _joined(text: str, importer: Importer) -> Iterator[Run]:
    last: Run | None = None
    for run in heapq.merge(runs_in_grids(text, importer), runs_along(text, importer), key=lambda run: run.start):
        if last and run.start < last.end:
            continue
        if last and _belong_together(last, run, text, importer):
            last.between.append(text[last.end : run.start])
            last.cells += run.cells
            last.stats |= run.stats
            last.doubts += run.doubts
            last.end = run.end
            continue
        if last:
            yield last
        last = run
    if last:
        yield last


def _belong_together(first: Run, second: Run, text: str, importer: Importer) -> bool:
    """One combatant's stats may be split over two rows, or have unknown text among them."""
    if second.start - first.end > _LONGEST_GAP or first.stats & second.stats or second.name:
        return False
    gap = text[first.end : second.start]
    a_name = len(first.cells) == 1 and not first.cells[0][0].isupper() and importer.enough(second.stats)
    return not (a_name or _SETS_APART.search(gap) or LABEL.search(gap) or "#" in gap)
