"""Stats as a header row over value rows: plain, tabbed, or a Markdown table."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.stats import Run, stat_words

_LINE = re.compile(r"[^\n]*+\n?")
_RULED = re.compile(r"^[^\n|\t]{0,200}+[|\t][^\n]{0,1000}+$", re.M)
_RULE = re.compile(r"[\s|:=+-]*+")
_BRACKETED = r"(?: ?\([^()\n]{1,20}+\))?+"
_TOKEN = re.compile(rf"\S++{_BRACKETED}(?: ?\+ ?\d[dD]6{_BRACKETED})?+")
_VALUE = re.compile(r"[(\[]?[-+]?[\d.](?!-\d)[\d./()\[\]+ dD*AZLMSx,-]*+|-++|(?i:n/a|none)")
_CORNER = re.compile(r"^ *+(?:name|npc|character|who) ++\Z", re.I | re.M)
_LONGEST_ROW = 2_000


def runs_in_grids(text: str, importer: Importer) -> Iterator[Run]:
    done = 0
    for header in _headers(importer).finditer(text):
        if header.start() < done or not _is_header(header[0].replace("|", " ").split(), importer):
            continue
        start = text.rfind("\n", max(0, header.start() - 200), header.start()) + 1
        ruled = _RULED.match(text, start) if start >= done and header.start() - start <= 200 else None
        runs = list(_ruled(text, ruled, importer)) if ruled and ruled.end() > header.start() else []
        runs = runs or list(_plain(text, header, importer))
        for run in runs:
            run.stats = {stat for heading, _ in run.cells if (stat := importer.stat(heading))}
            done = run.end
            yield run


@cache
def _headers(importer: Importer) -> re.Pattern[str]:
    word = rf"(?:{stat_words(importer)}|(?i:{importer.words.either('beside_the_stats')}))\.?"
    return re.compile(rf"(?<![^\s|]){word}(?:[\s|]{{1,30}}+{word}(?![^\s|])){{1,24}}+")


def _is_header(headings: list[str], importer: Importer) -> bool:
    stats = [stat for heading in headings if (stat := importer.stat(heading))]
    return len(set(stats)) >= 3 or importer.enough(stats)


def _lines(text: str, start: int) -> Iterator[re.Match[str]]:
    for line in _LINE.finditer(text, start):
        if line.end() - line.start() > _LONGEST_ROW:
            return
        yield line


def _ruled(text: str, header: re.Match[str], importer: Importer) -> Iterator[Run]:
    mark = "|" if "|" in header[0] else "\t"
    headings = [cell.strip() for cell in header[0].split(mark)]
    stat_columns = [n for n, heading in enumerate(headings) if importer.stat(heading)]
    start = header.start()
    for line in _lines(text, header.end() + 1) if len(stat_columns) > 1 else ():
        if mark in line[0] and _RULE.fullmatch(line[0]):
            continue
        cells = [cell.strip() for cell in line[0].split(mark)]
        values = sum(bool(_VALUE.fullmatch(cells[n])) for n in stat_columns if n < len(cells))
        if values * 2 <= len(stat_columns) or (mark == "\t" and len(cells) != len(headings)):
            return
        run = Run(start, line.end(), list(zip(headings, cells, strict=False)))
        if abs(len(cells) - len(headings)) > 1 or (len(cells) != len(headings) and not cells[-1] + headings[-1]):
            run.doubts.append(_mismatch(len([*filter(None, headings)]), len([*filter(None, cells)])))
        first = next((n for n, (heading, cell) in enumerate(run.cells) if cell), 0)
        if first < stat_columns[0] and any(map(str.isalpha, cells[first])):
            run.name = run.cells.pop(first)[1]
        yield run
        start = line.end()


def _plain(text: str, header: re.Match[str], importer: Importer) -> Iterator[Run]:
    headings = header[0].replace("|", " ").split()
    corner = _CORNER.search(text, max(0, header.start() - 60), header.start())
    width, start = len(headings), corner.start() if corner else header.start()
    first = start
    # Bounded, since a whole adventure may be pasted as one line.
    ahead = text[header.end() : header.end() + _LONGEST_ROW]
    rows = _lines(text, header.end()) if "\n" in ahead or len(ahead) < _LONGEST_ROW else ()
    for line in rows:
        if _RULE.fullmatch(line[0]):
            continue
        tokens = _TOKEN.findall(line[0].replace("|", " "))
        if len(tokens) == width - 1:
            tokens = _essence_apart(tokens, headings, importer)
        name, values = tokens[:-width], tokens[-width:]
        odd = [value for value in values if not _VALUE.fullmatch(value)]
        named = len(name) <= 6 and not (name and (_VALUE.fullmatch(name[0]) or odd))
        if len(values) < width or not named or len(odd) * 4 > width or values[0] in odd:
            break
        yield Run(start, line.end(), list(zip(headings, values, strict=True)), name=" ".join(name))
        start = line.end()
    if start == first:
        yield from _run_on(header, headings, ahead, importer)


def _essence_apart(tokens: list[str], headings: list[str], importer: Importer) -> list[str]:
    """A critter's Essence is written `(6)`, which looks like the boosted value of the stat before it."""
    for n, (token, heading) in enumerate(zip(tokens, headings[1:], strict=True)):
        if importer.stat(heading) in importer.words["fractions"] and " (" in token:
            return [*tokens[:n], *token.split(" ", 1), *tokens[n + 1 :]]
    return tokens


def _run_on(header: re.Match[str], headings: list[str], ahead: str, importer: Importer) -> Iterator[Run]:
    """Read values that share the header's line, are wrapped, or do not match the headings in number."""
    values: list[re.Match[str]] = []
    for token in islice(_TOKEN.finditer(ahead.replace("|", " ")), 2 * len(headings)):
        if not _VALUE.fullmatch(token[0]) or (
            len(values) >= len(headings) and "\n" in ahead[values[-1].end() : token.start()]
        ):
            break
        values.append(token)
    if len(values) > 1:
        doubts = [_mismatch(len(headings), len(values))] if len(values) != len(headings) else []
        filled = [heading for heading in headings if importer.stat(heading) != importer.words["often_blank"]]
        if len(values) == len(filled) < len(headings):
            headings, doubts = filled, [f"the row is one value short, so {importer.words['often_blank']} is left blank"]
        cells = [(heading, value[0]) for heading, value in zip(headings, values, strict=False)]
        yield Run(header.start(), header.end() + values[-1].end(), cells, doubts=doubts)


def _mismatch(headings: int, values: int) -> str:
    return f"the row has {values} values under {headings} headings. They were paired from the left, so check each stat"
