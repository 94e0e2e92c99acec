"""Builds a block's review, which shows each item beside what became of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from firefight.rules.schema.documents import merged
from firefight.rules.schema.words import spoken, titled
from firefight.saves.importers.draft import NO_ITEM, Remark, SheetDraft
from firefight.saves.importers.findings import Block, ReviewLine, Verdict
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.labels import is_structural
from firefight.saves.importers.text import excerpt, is_nothing, squeezed
from firefight.saves.importers.vocabulary import WORDS

_VERDICTS: tuple[Verdict, ...] = ("Read", "Noted", "Guessed", "Not understood", "Missing")
_SHARING_A_LINE = ({"stats"}, {"skills"}, {"deck"}, {"Noted"}, {"Prose"})


def account_for(block: Block, draft: SheetDraft, importer: Importer) -> Iterator[ReviewLine]:
    about: defaultdict[int, list[Remark]] = defaultdict(list)
    for remark in draft.remarks:
        about[remark.at].append(remark)

    def line_key(at: int) -> object:
        """Neighbours with the same key share a line: a run of stats, of skills, of notes or of prose."""
        parts = {one.text if one.verdict == "Read" else one.verdict for one in about[at] if one.verdict != "Guessed"}
        parts = {"Prose"} if [one.text for one in about[at]] == [excerpt(block[at].source)] else parts
        parts = {"stats"} if block[at].name and block[at].section == "stats" else parts
        return (block[at].section, parts) if parts in _SHARING_A_LINE and not block[at].given else at

    for alike, run in groupby(range(len(block)), line_key):
        places = list(run)
        source = ", ".join(squeezed(block[at].source) for at in places)
        remarks = _worded([remark for at in places for remark in about[at]], importer)
        if isinstance(alike, tuple) and alike[1] == {"Prose"}:
            remarks = (("Not understood", excerpt(source, 200)),)
        if remarks or not places[0] or not (is_nothing(source.rpartition(":")[2]) or is_structural(source)):
            unused: tuple[tuple[Verdict, str], ...] = (("Read", "nothing new"),) if places[0] else ()
            offers = tuple(remark.offer for at in places for remark in about[at] if remark.offer)
            yield ReviewLine(range(places[0], places[-1] + 1), source, remarks or unused, offers)
    if about[NO_ITEM]:
        yield ReviewLine(range(len(block), len(block)), "", _worded(about[NO_ITEM], importer))


def _worded(remarks: Sequence[Remark], importer: Importer) -> tuple[tuple[Verdict, str], ...]:
    worded: list[tuple[Verdict, str]] = []
    for verdict in _VERDICTS:
        own = [remark for remark in remarks if remark.verdict == verdict]
        if len(own) > 1 and all(remark.value is not None and remark.text == "deck" for remark in own):
            own = [own[0]._replace(value=reduce(merged, (remark.value for remark in own)))]
        texts = dict.fromkeys(_described(one, importer) if verdict == "Read" else one.text for one in own)
        texts.pop("", None)
        together = verdict in ("Read", "Noted") and texts
        worded += [(verdict, text) for text in ([", ".join(texts)] if together else texts)]
    return tuple(worded)


def _described(remark: Remark, importer: Importer) -> str:
    part, value = remark.text, remark.value
    if value is None:
        return part
    if part == "stats":
        return ", ".join(f"{importer.stat_label(stat)} {rating:g}" for stat, rating in value.items())
    if part == "skills":
        return ", ".join(f"{titled(skill)} {rating}" for skill, rating in value.items())
    if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        return "; ".join(map(_named, value))
    if part == "cyberlimbs":
        return ", ".join(
            f"a cybernetic {limb}" + (f" with {taken} damage" if taken else "") for limb, taken in value.items()
        )
    return f"{part}: {_fields(value)}" if isinstance(value, dict) else _fields({part: value})


def _named(entry: dict[str, Any]) -> str:
    name, rest = entry.get("name") or entry.get("template"), _fields(entry | {"name": None, "template": None})
    return f"{name}: {rest}" if rest else str(name)


def _fields(table: dict[str, Any]) -> str:
    wordings, parts = WORDS["shown"], []
    for name in (*(name for name in wordings if name in table), *(name for name in table if name not in wordings)):
        value = table[name]
        if value is None or value is False or value in ("", [], {}) or (name in ("ev", "drain_modifier") and not value):
            continue
        if isinstance(value, dict):
            value = f"({_fields(value)})"
        elif isinstance(value, list):
            value = ("/" if name == "range" else ", ").join(map(str, value))
        wording = spoken(name) if value is True else wordings.get(name, f"{spoken(name)} {{}}")
        parts.append(wording.format(titled(value) if name == "skill" else value, impact=table.get("impact", 0)))
    return ", ".join(filter(None, parts))
