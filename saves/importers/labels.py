"""What gives a block its structure: labels such as `Skills:`, Markdown headings, and bullets."""

import re

from firefight.saves.importers.text import first_match

_LABELS = {
    "skills": (
        r"(?:(?:active|knowledge|language|combat|other|key|important) )?skills?|special abilit(?:y|ies)|SA(?=:|\Z)"
    ),
    "cyberware": r"cyberware/bioware|cyber ?(?:ware|wear)|cybernetics|bioware|implants?|augmentations?|chipware|cyber",
    "weapons": r"weapons?(?: (?:&|and) armou?r)?|attacks?|guns",
    "armor": r"armou?r",
    "gear": r"gear|equipment|possessions?|outfit|inventory|items|carries",
    "spells": r"spells?",
    "pools": r"(?:dice )?pools",
    "notes": r"notes?|description|background|tactics|powers|weaknesses|appearance|personality|vehicles?|programs",
}
_ANY = "|".join(_LABELS.values())
_SECTIONS = [(re.compile(rf"^(?:{pattern})$", re.I), section) for section, pattern in _LABELS.items()]
LABEL = re.compile(
    rf"(?<![\w/])(?<!heavy )(?<!throwing )(?<!projectile )(?<!body )(?:-- ?)?(?P<label>{_ANY})[*_]? ?:[*_]?"
    rf"|(?:^[ \t*•-]{{0,9}}+|(?<=\s)--)(?P<open>{_ANY})(?: ?-(?= )|[ \t]*+$)"
    r"|(?:^[ \t*•-]{0,9}+|(?<=[\s)])--|(?<=[,;.)] ))(?P<bare>skills?|cyberware|equipment|gear|possessions?) (?=\w)",
    re.I | re.M,
)
HEADING = re.compile(r"^ {0,3}(#{1,6}) ++([^\n]{1,200}+)$", re.M)
BULLET = re.compile(r"([ \t]{0,20}+)(?:[-*+•]{1,2} |--|•|\d{1,2}\. )[ \t]*+")
_STRUCTURAL = re.compile(
    r"(?:(?:base|basic|core|primary|physical|mental|special|game|combat|derived|animal|human|character|personal) )?"
    r"(?:attributes?|stats?|stat block|statistics|characteristics|form|information|info|profile|data)(?: ?\(.*)?",
    re.I,
)


def section_of(label: re.Match[str]) -> str:
    return first_match(label["label"] or label["open"] or label["bare"], _SECTIONS)


def is_structural(line: str) -> bool:
    """A heading such as Attributes, which is nobody's name."""
    return bool(_STRUCTURAL.fullmatch(line[:100].strip("# \t:*=-")))
