"""Whose stats these are, and how many of them."""

import re
from typing import NamedTuple

from firefight.rules.schema import limits
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.labels import BULLET, HEADING, LABEL, is_structural
from firefight.saves.importers.text import bare, masked, squeezed

_LOOK_BACK = 4_000
_NAMED = re.compile(r"^[ \t*•-]{0,9}+(?:name|handle|character|npc) ?: ?(?=\S)", re.I | re.M)
_PARTICULAR = re.compile(r"[^\W\d][\w /]{1,24}+: ?\S")
_STATS_LABEL = re.compile(r"(?:\b(?:full |game )?(?:stats?|statistics|attributes)|^(?:name|npc))$", re.I)
_CLAUSE_END = re.compile(r"[,;:|)]|(?<![A-Z]\w)(?<!\b\w)(?<!Sgt)[.!?] |\d (?=[A-Z])")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_HOW_MANY = r"(?P<low>\d{1,9})(?:(?: ?- ?| to | or )(?P<high>\d{1,3})|\+)?"
_COUNTS = (
    re.compile(rf"{_HOW_MANY} ?x (?P<name>.+)", re.I),
    re.compile(rf"(?P<name>.+) \(?x ?{_HOW_MANY}\)?", re.I),
    re.compile(rf"(?P<name>.+)[(\[]{_HOW_MANY}(?: ?x| total| of them)?[)\]]", re.I),
    re.compile(rf"(?:{_HOW_MANY}|(?P<word>{'|'.join(_NUMBER_WORDS)})) (?P<name>(?=.*(?:s|men)\b)\D.*)", re.I),
    re.compile(rf".* [a-z]+ {_HOW_MANY} (?P<name>(?:[A-Za-z]+ ){{0,2}}[A-Za-z]+(?:s|men))"),
    re.compile(rf"(?=\d+ ?-){_HOW_MANY} (?P<name>\D.*)"),
)


class Lead(NamedTuple):
    """The text between two runs of stats, shared out."""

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
    lead = _line_above(text[:start], importer, fresh_line) or _heading_above(text[:start])
    if lead:
        return lead._replace(after=f"{lead.after}\n{role}")
    named = _NAMED.search(text, max(0, len(text) - _LOOK_BACK))
    if named:
        return Lead(text[: named.start()], "", text[named.start() : start] + role)
    above, _, line = text[:start].rstrip().rpartition("\n")
    line = line.rstrip(" (")
    if not prefix and not BULLET.match(line) and (role or _PARTICULAR.match(line)):
        whole = (above or fresh_line) and _is_name(line, importer, on_stat_line=True)
        if cut := 1 if whole else _last_clause(line, importer) if role else 0:
            return Lead(f"{above}\n{line[: cut - 1]}", line[cut - 1 :], role, sure=False)
    return Lead(text[:start] + prefix, "" if prefix else role, "")


def _without_role(line: str, importer: Importer) -> tuple[str, str]:
    """`Rook ( Solo ` is Rook, a Solo."""
    prefix = line.rstrip(" \t([:,;|*•=-.") if not re.search(r"\b\w\.\w\.\W*+$", line[-20:]) else line.rstrip(" \t([:,")
    prefix = _STATS_LABEL.sub("", prefix).rstrip(" \t([:,-")
    head, bracket, tail = prefix.rpartition("(")
    if bracket and ")" not in tail and len(tail) < 40:
        return head.rstrip(), tail.strip()
    return ("", prefix.strip()) if importer.roles.fullmatch(prefix.strip()) and line[-1:] == " " else (prefix, "")


def _is_name(line: str, importer: Importer, *, on_stat_line: bool = False) -> bool:
    name = HEADING.sub(r"\2", line).strip(" \t:*_=-•|")
    if not 0 < len(name) <= 80 or len(masked(name).split()) > 9 or not any(map(str.isalpha, name)):
        return False
    if _NAMED.match(name):
        return on_stat_line
    sentence = name[-1] in ",;!?" or (name[-1] == "." and name[-2:-1].islower() and len(name.split()) > 3)
    skill = re.search(r"(?:^|, )([^\d,]{2,30}?) ?[:+]* ?\d{1,2}\b(?=[,(/]|$)", name)
    if skill and importer.game.skill_name(skill[1]) and ("," in name or not on_stat_line):
        return False
    gear = importer.numbers.search(name) or LABEL.search(name) or is_structural(name)
    return not (sentence or gear or (_PARTICULAR.match(name) and not on_stat_line))


def _last_clause(prefix: str, importer: Importer) -> int:
    """One more than where the name starts in running text, or 0."""
    offset = max(0, len(prefix) - 200)
    mask = masked(prefix[offset:]).rstrip(")")
    cut = offset + max((end.end() for end in _CLAUSE_END.finditer(mask)), default=0)
    return cut + 1 if _is_name(prefix[cut:], importer, on_stat_line=True) else 0


def _line_above(text: str, importer: Importer, fresh_line: bool) -> Lead | None:
    """The nearest line that looks like a name, looking past a description but not past the last block's lists."""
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
            found = Lead(before, line, "\n".join(lines[n + 1 :]), sure=not passed or bool(HEADING.match(line)))
            if importer.roles.fullmatch(line.strip("()")) and n and _is_name(lines[n - 1], importer):
                continue
            break
        if _NAMED.match(line) and not HEADING.search(text):
            return Lead(text[:offset] + "\n".join(lines[:n]), "", "\n".join(lines[n:]))
        if found or HEADING.match(line) or LABEL.search(line) or importer.numbers.search(line) or passed > 12:
            break
        passed += 1
    return found


def _heading_above(text: str) -> Lead | None:
    """In a Markdown sheet, the heading that the stats come under."""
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


def read_name(draft: Draft, text: str, *, may_count: bool = True) -> None:
    name = bare(_NAMED.sub("", squeezed(text[:1000]).lstrip("# ")))
    name = re.sub(r"^\d{1,2}[.)] ", "", name)
    if len(name) > limits.NAME - 10:
        name = name[: limits.NAME - 10].rstrip()
        draft.guess("the name is cut short")
    draft.name = name
    count = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTS)), None) if may_count else None
    if count and bare(count["name"]):
        draft.count = int(count["low"] or _NUMBER_WORDS.index(count["word"].casefold()) + 2)
        draft.name = bare(count["name"])
        draft.name = draft.name[0].upper() + draft.name[1:]
        draft.guess(f'{draft.count} of them, {"the fewest in" if count["high"] else "from the name"} "{name}"')


def read_count(draft: Draft, text: str) -> None:
    count = re.fullmatch(rf"x? ?{_HOW_MANY}(?:[.,]0+)? ?x?", text.strip(), re.I)
    if not count:
        draft.puzzle(f"count {text}", "not a number, so one is added")
        return
    draft.count = int(count["low"])
    if count["high"]:
        draft.guess(f"{draft.count} of them, the fewest in {text}")
