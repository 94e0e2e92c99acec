"""Stat blocks in running text. The stats are the anchor: a name comes before them, and lists after."""

import heapq
import re
from collections.abc import Iterator

from firefight.rules.schema.documents import Shelves
from firefight.saves.importers.accepting import must_fit
from firefight.saves.importers.columns import read_row
from firefight.saves.importers.filling import Filler
from firefight.saves.importers.findings import Draft, Drafts
from firefight.saves.importers.grids import runs_in_grids
from firefight.saves.importers.importer import Importer, other_importers
from firefight.saves.importers.labels import HEADING, LABEL, is_structural
from firefight.saves.importers.names import Lead, read_name, share_out
from firefight.saves.importers.sections import items
from firefight.saves.importers.stats import Run, runs_along
from firefight.saves.importers.text import excerpt, is_nothing, unmarked

_LONGEST_BLOCK = 20_000
_LONGEST_GAP = 120
# A word or an opening bracket just before a stat makes it another's, or part of a skill such as Basic Tech.
_SETS_APART = re.compile(r"[^\W\d] ?\Z|\w ?[(:] ?\Z|\n\s*\n\s*\w")


def read_blocks(text: str, importer: Importer, shelves: Shelves) -> Drafts:
    text = unmarked(text)
    result = Drafts([], [])
    filler: Filler | None = None
    last = Run(0, 0)
    for run in _blocks(text, importer):
        between = text[last.end : run.start]
        fresh_line = not last.end or text[last.end - 1] == "\n"
        lead = Lead(between, run.name, "") if run.name else share_out(between, importer, fresh_line=fresh_line)
        if filler and not lead.name and (heading := _last_heading(between)):
            # A sheet's second form, such as a shapeshifter's.
            _read_lists(filler, between, last)
            filler.draft.puzzle(text[run.start : run.end], f"a second set of stats, under {heading}")
            last = run
            continue
        if filler:
            _read_lists(filler, lead.before, last)
            filler.finish()
        elif any(map(str.isalnum, lead.before)):
            result.left_out.append(f"{excerpt(lead.before.strip())}, before the first stat block")
        filler, last = _begin(run, lead, importer, shelves), run
        result.drafts.append(filler.draft)
        must_fit(len(result.drafts))
    if filler:
        _read_lists(filler, text[last.end :], last)
        filler.finish()
    return result


def _last_heading(text: str) -> str:
    headings = HEADING.findall(text[-200:])
    return headings[-1][1].strip() if headings and is_structural(headings[-1][1]) else ""


def _begin(run: Run, lead: Lead, importer: Importer, shelves: Shelves) -> Filler:
    filler = Filler(importer, shelves, Draft(not_understood=list(run.doubts)))
    read_name(filler.draft, lead.name)
    if not lead.sure:
        filler.draft.guess("the name, since no line of its own gives it")
    read_row(filler, run.cells)
    for text in (lead.after, *run.between):
        _read_lists(filler, text, Run(0, 0))
    return filler


def _read_lists(filler: Filler, text: str, run: Run) -> None:
    if run.shares_table and any(map(str.isalnum, text)):
        filler.draft.guess("what follows the table belongs to this row alone")
    others = other_importers(filler.importer)
    head = text[:_LONGEST_BLOCK]
    starts = [run.start for other in others for run in _joined(head, other) if other.enough(run.stats)]
    filler.fill(items(head[: min(starts, default=None)]))
    if starts:
        filler.draft.puzzle(text[min(starts) :], "this and all after it, since it is another game's block")
    elif rest := text[_LONGEST_BLOCK:].strip():
        filler.draft.puzzle(rest, f"this and all after it, since a block is read for {_LONGEST_BLOCK:,} characters")


def _blocks(text: str, importer: Importer) -> Iterator[Run]:
    """The runs that are a combatant's stats. Others, such as a vehicle's Body, stay in the text."""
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
    """Stats on two rows, or with something unknown among them."""
    if second.start - first.end > _LONGEST_GAP or first.stats & second.stats or second.name:
        return False
    gap = text[first.end : second.start]
    a_name = len(first.cells) == 1 and not first.cells[0][0].isupper() and importer.enough(second.stats)
    return not (a_name or _SETS_APART.search(gap) or LABEL.search(gap) or "#" in gap)
