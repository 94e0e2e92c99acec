"""Stat blocks in running text. The stats are the anchor: a name comes before them, and lists after."""

import heapq
import re
from collections.abc import Iterator

from attrs import define

from firefight.saves.importers.blocks.grids import runs_in_grids
from firefight.saves.importers.blocks.leads import Lead, share_out, title_above
from firefight.saves.importers.blocks.tables import without_tables
from firefight.saves.importers.blocks.vehicles import without_vehicles
from firefight.saves.importers.findings import Blocks, Item, must_fit
from firefight.saves.importers.importer import Importer, other_importers
from firefight.saves.importers.parts.columns import row_items
from firefight.saves.importers.parts.labels import HEADING, LABEL, is_structural, section_of
from firefight.saves.importers.parts.sections import items
from firefight.saves.importers.parts.stats import Run, runs_along
from firefight.saves.importers.text import bare, excerpt, is_nothing, unmarked
from firefight.saves.importers.vocabulary import WORDS

_LONGEST_BLOCK = 20_000
_LONGEST_GAP = 120
_ANY_GAME = re.compile(rf"\b{WORDS.either('needed_stats')}(?![a-z])", re.I)
# A word or an opening bracket just before a stat makes it another's, or part of a skill such as Basic Tech.
_SETS_APART = re.compile(r"[^\W\d] ?\Z|\w ?[(:] ?\Z|\n\s*\n\s*\w")


@define
class _Passage:
    """One combatant's stats, with the text around them."""

    run: Run
    lead: Lead
    after: str = ""
    shared: tuple[Item, ...] = ()


def read_blocks(text: str, importer: Importer) -> Blocks:
    text, vehicles = without_vehicles(without_tables(unmarked(text), importer), importer)
    passages = [opening := _Passage(Run(0, 0), Lead("", "", ""))]
    for run in _stats(text, importer):
        end = passages[-1].run.end
        between, fresh_line = text[end : run.start], not end or text[end - 1] == "\n"
        lead = Lead(between, run.name, "") if run.name else share_out(between, importer, fresh_line=fresh_line)
        # A sheet's second form, such as a shapeshifter's, has only a heading.
        second = end and not lead.name and _last_heading(between)
        passages[-1].after = between if second else lead.before
        passages.append(_Passage(run, lead._replace(before=between) if second else lead))
    passages[-1].after = text[passages[-1].run.end :]
    _join_variants(passages, text, importer)
    blocks: list[list[Item]] = []
    for one in passages[1:]:
        if blocks and not one.lead.name and (heading := _last_heading(one.lead.before)):
            stats = text[one.run.start : one.run.end]
            blocks[-1].append(Item("other", stats, doubt=f"a second set of stats, under {heading}"))
        else:
            blocks.append(list(_opening(one.run, one.lead, importer)))
        blocks[-1] += (*_lists(one.after, importer), *one.shared)
    where = "before the first stat block" if blocks else "which is in no stat block"
    left_out = [f"{excerpt(opening.after.strip())}, {where}"] if any(map(str.isalnum, opening.after)) else []
    return Blocks([*map(tuple, blocks), *vehicles], left_out)


def _join_variants(passages: list[_Passage], text: str, importer: Importer) -> None:
    """Named rows of stats, one below the other under a title, share the lists that follow the last."""
    first = 1
    for n, one in enumerate(passages[1:], 1):
        whole_row = text[one.run.end - 1] == "\n"
        own, _, below = ("", "", one.after) if whole_row else one.after.partition("\n")
        a_row = one.lead.name and (one.run.name or "\n" not in one.lead.after)
        if not a_row or (n > first and LABEL.search(own) and not LABEL.search(below)):
            first = n + 1
        elif any(map(str.isalnum, below)):
            rows, before, first = passages[first : n + 1], passages[first - 1], n + 1
            title = title_above(before.after, importer) if rows[1:] and LABEL.search(below) else None
            if title and not any(map(_has_own_lists, rows[:-1])):
                before.after, one.after = title.before, own
                guess = Item("other", "", guess=f"the variants of {title.name} share the lists that follow them")
                shared = (guess, *_lists(f"{title.after}\n\n{below}", importer))
                for row in rows:
                    name = f"{title.name} ({bare(row.lead.name)})"
                    row.lead, row.shared = row.lead._replace(name=name), shared
            elif rows[1:] and not any(map(_has_own_lists, rows[:-1])):
                one.shared = (Item("other", "", guess="what follows the table belongs to this row alone"),)


def _has_own_lists(passage: _Passage) -> bool:
    return any(section_of(label) != "armor" for label in LABEL.finditer(passage.after))


def _last_heading(text: str) -> str:
    headings = HEADING.findall(text[-200:])
    return headings[-1][1].strip() if headings and is_structural(headings[-1][1]) else ""


def _opening(run: Run, lead: Lead, importer: Importer) -> Iterator[Item]:
    name, _, particulars = lead.name.lstrip("# |").partition(" | ")
    yield Item("name", name, guess="" if lead.sure else "the name, since no line of its own gives it")
    yield from row_items(run.cells, importer)
    yield from (Item("other", "", doubt=doubt) for doubt in run.doubts)
    for text in (particulars, lead.after, *run.between):
        yield from _lists(text, importer)


def _lists(text: str, importer: Importer) -> Iterator[Item]:
    if not any(map(str.isalnum, text)):
        return
    head = text[:_LONGEST_BLOCK]
    others = other_importers(importer) if _ANY_GAME.search(head) else ()
    starts = [run.start for other in others for run in _joined(head, other) if other.enough(run.stats)]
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
