"""Finds a combatant's name in the text that leads up to their stats."""

import re
from typing import NamedTuple

from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.labels import BULLET, HEADING, LABEL, is_structural
from firefight.saves.importers.parts.names import NAMED
from firefight.saves.importers.text import masked
from firefight.saves.importers.vocabulary import WORDS

_LOOK_BACK = 4_000
_LABELLED_FIELD = re.compile(r"[^\W\d][\w /]{1,24}+: ?\S")
_DESCRIPTION = re.compile(r"\w \| \w|^[*_(].*[*_)]$|\b(?:PR|TR|(?i:threat|professional|age)\b[\w /]{0,20}?):? ?\d")
_STATS_LABEL = re.compile(r"(?:\b(?:full |game )?(?:stats?|statistics|attributes)|^(?:name|npc))$", re.I)
_CLAUSE_END = re.compile(r"[,;:|)]|(?<![A-Z][^\W\d])(?<!\b[^\W\d])(?<!Sgt)(?<!^\d)[.!?] |\d (?=[A-Z])")
_TWO_CLAUSES = re.compile(r"[A-Za-z].*[\d)][.;] [A-Z]")


class Lead(NamedTuple):
    before: str
    """What belongs to the block before."""
    name: str
    after: str
    """What stands between the name and the stats."""
    sure: bool = True


def share_out(text: str, importer: Importer, *, fresh_line: bool) -> Lead:
    """Find the name in the text that leads up to some stats. Without `fresh_line` it starts in mid-line."""
    start = text.rfind("\n") + 1
    prefix, role = _without_role(text[max(start, len(text) - _LOOK_BACK) :], importer)
    start = max(start, len(text) - _LOOK_BACK)
    if prefix:
        if (start or fresh_line) and _is_name(prefix, importer, on_stat_line=True):
            return Lead(text[:start], prefix, role)
        if cut := _last_clause(prefix, importer):
            return Lead(text[: start + cut - 1], prefix[cut - 1 :], role, sure=False)
        role = f"{prefix}\n{role}"
    lead = _sheet_title(text[:start]) or _line_above(text[:start], importer, fresh_line) or _heading_above(text[:start])
    if lead:
        return lead._replace(after=f"{lead.after}\n{role}")
    named = NAMED.search(text, max(0, len(text) - _LOOK_BACK))
    if named:
        return Lead(text[: named.start()], "", text[named.start() : start] + role)
    above, _, line = text[:start].rstrip().rpartition("\n")
    line = line.rstrip(" (")
    if not prefix and not BULLET.match(line) and (role or _LABELLED_FIELD.match(line)):
        whole = (above or fresh_line) and _is_name(line, importer, on_stat_line=True)
        if cut := 1 if whole else _last_clause(line, importer) if role else 0:
            return Lead(f"{above}\n{line[: cut - 1]}", line[cut - 1 :], role, sure=False)
    return Lead(text[:start] + prefix, "" if prefix else role, "")


def title_above(text: str, importer: Importer) -> Lead | None:
    """Find the heading or the line that names the variants below it. A description may follow a heading."""
    offset = max(0, len(text) - _LOOK_BACK)
    for heading in list(HEADING.finditer(text, offset))[-1:]:
        if not (is_structural(heading[2]) or WORDS.first("headings", heading[2])):
            return Lead(text[: heading.start()], heading[2], text[heading.end() :])
    above, _, line = text.rstrip().rpartition("\n")
    opens = not above.rpartition("\n")[2].strip() and not BULLET.match(line)
    return Lead(above, line.strip(" :"), "") if opens and _is_name(line, importer) else None


def _without_role(line: str, importer: Importer) -> tuple[str, str]:
    """Split a line into a name and a role: `Rook ( Solo ` is Rook, a Solo."""
    prefix = line.rstrip(" \t([:,;|*•=-.") if not re.search(r"\b\w\.\w\.\W*+$", line[-20:]) else line.rstrip(" \t([:,")
    prefix = _STATS_LABEL.sub("", prefix).rstrip(" \t([:,-")
    head, bracket, tail = prefix.rpartition("(")
    if bracket and ")" not in tail and len(tail) < 40:
        return head.rstrip(), tail.strip()
    return (
        ("", prefix.strip())
        if importer.words.pattern("roles").fullmatch(prefix.strip()) and line[-1:] == " "
        else (prefix, "")
    )


def _is_name(line: str, importer: Importer, *, on_stat_line: bool = False) -> bool:
    name = HEADING.sub(r"\2", line).strip(" \t:*_=-•|")
    if not 0 < len(name) <= 80 or len(masked(name).split()) > 9 or not any(map(str.isalpha, name)):
        return False
    if NAMED.match(name):
        return on_stat_line
    sentence = (
        name[-1] in ",;!?"
        or _TWO_CLAUSES.search(masked(name))
        or (name[-1] == "." and name[-2:-1].islower() and len(name.split()) > 3)
    )
    skill = re.search(r"(?:^|, )([^\d,]{2,30}?) ?[:+]* ?\d{1,2}\b(?=[,(/]|$)", masked(name))
    if skill and importer.skill(skill[1]) and ("," in name or not on_stat_line):
        return False
    gear = importer.numbers.search(_DESCRIPTION.split(name)[0]) or LABEL.search(masked(name)) or is_structural(name)
    return not (sentence or gear or (_LABELLED_FIELD.match(name) and not on_stat_line))


def _last_clause(prefix: str, importer: Importer) -> int:
    """Return 1 plus the position where the name starts in running text, or 0 if there is no name."""
    offset = max(0, len(prefix) - 200)
    mask = masked(prefix[offset:]).rstrip(")")
    cut = offset + max((end.end() for end in _CLAUSE_END.finditer(mask)), default=0)
    return cut + 1 if _is_name(prefix[cut:], importer, on_stat_line=True) else 0


def _line_above(text: str, importer: Importer, fresh_line: bool) -> Lead | None:
    """Find the nearest line that looks like a name. The search passes a description, but not a block's lists."""
    offset = max(0, len(text) - _LOOK_BACK)
    lines = text[offset:].split("\n")
    found, passed = None, 0
    for n in range(len(lines) - 1, -1 if fresh_line and not offset else 0, -1):
        line = lines[n].strip()
        if (
            not any(map(str.isalnum, line))
            or line[0] == "|"
            or (is_structural(line) and not passed and not LABEL.search(line))
        ):
            continue
        if _is_name(line, importer) and not (passed and BULLET.match(line)):
            before = text[:offset] + "\n".join(lines[:n])
            described = (
                all(_LABELLED_FIELD.match(other.strip()) for other in lines[n + 1 :] if other.strip()) or not passed
            )
            found = Lead(before, line, "\n".join(lines[n + 1 :]), sure=described or bool(HEADING.match(line)))
            above = next((other for other in reversed(lines[max(0, n - 2) : n]) if other.strip()), "")
            if _describes(line, importer) and _is_name(above, importer) and (lines[n - 1] or HEADING.match(above)):
                continue
            opens = (n == 1 and fresh_line) or (n > 1 and not lines[n - 2].strip())
            if opens and not passed and _is_name(lines[n - 1], importer) and _is_subtitle(line, lines[n - 1], importer):
                return Lead(text[:offset] + "\n".join(lines[: n - 1]), lines[n - 1], "\n".join(lines[n:]), sure=False)
            break
        if NAMED.match(line) and not HEADING.search(text):
            return Lead(text[:offset] + "\n".join(lines[:n]), "", "\n".join(lines[n:]))
        if found or HEADING.match(line) or LABEL.search(line) or importer.numbers.search(line) or passed > 12:
            break
        passed += 1
    return found


def _describes(line: str, importer: Importer) -> bool:
    """`Ork | PR 2` and `Ork street samurai` are about whoever is named above them. `Ork Bouncer` is a name."""
    roles, words = importer.words.pattern("roles"), re.sub(r"(?<=\w) ?\(.*", "", line).strip("()*_ ")
    if HEADING.match(line):
        return False
    listing = re.search(r"[|,;/•·]| - | [a-z]{3}", words)
    return bool(roles.fullmatch(words) or _DESCRIPTION.search(line) or (listing and roles.search(words)))


def _is_subtitle(line: str, above: str, importer: Importer) -> bool:
    """When two lines open a block, a second one such as `Gang leader` or `Elf Samurai` describes the first."""
    plain = re.compile(r" [a-z]{3}").search
    described = plain(line) or importer.words.pattern("roles").match(line)
    return bool(described) and not (plain(above) or HEADING.match(above) or HEADING.match(line))


def _sheet_title(text: str) -> Lead | None:
    """Stats under `## Attributes` take their name from its parent heading, whatever lines lie between."""
    last = HEADING.match(text.rstrip().rpartition("\n")[2])
    lead = _heading_above(text) if last and is_structural(last[2]) else None
    title = HEADING.match(text, len(lead.before)) if lead else None
    return lead if last and title and len(title[1]) < len(last[1]) else None


def _heading_above(text: str) -> Lead | None:
    headings = list(HEADING.finditer(text))
    parents, level = [], 7
    for heading in reversed(headings):
        if len(heading[1]) < level:
            parents.append(heading)
            level = len(heading[1])
    siblings = [heading for heading in reversed(headings) if len(heading[1]) == level]
    for heading in (*parents, *siblings):
        if not is_structural(heading[2]):
            return Lead(text[: heading.start()], heading[2], text[heading.end() :])
    return None
