"""What gives a block its structure: labels such as `Skills:`, Markdown headings, and bullets."""

import re

from firefight.saves.importers.vocabulary import WORDS

_ANY = "|".join(WORDS["labels"].values())
_QUALIFIED = rf"(?:{WORDS.either('before_a_label')} )?(?P<%s>{_ANY})(?: {WORDS.either('after_a_label')})?"
LABEL = re.compile(
    r"(?<![\w/])(?<!heavy )(?<!throwing )(?<!projectile )(?<!edged )(?<!body )(?<!launch )(?:-- ?)?"
    rf"{_QUALIFIED % 'label'}[*_]? ?:[*_]?"
    rf"|(?:^[ \t*•-]{{0,9}}+|(?<=\s)--){_QUALIFIED % 'open'}(?: ?-(?= )|[ \t]*+$)"
    r"|(?:^[ \t*•-]{0,9}+|(?<=[\s)])--|(?<=[,;.)] ))(?P<bare>skills?|cyberware|equipment|gear|possessions?) (?=\w)",
    re.I | re.M,
)
LINE_LABEL = re.compile(
    rf"(?:^[ \t*•-]{{0,9}}+|(?<=\| ))(?!{_QUALIFIED % 'known'}[*_]? ?:)"
    r"(?P<own>[^\W\d][A-Za-z /&'-]{1,30}+(?:\([^()\n]{0,30}\))?(?=:(?! *+[-+(\[]?\.?\d))"
    r"|(?-i:[A-Z][A-Z &/]{3,30}+)$):?",
    re.I | re.M,
)
"""Any other label that starts a line and has no number after it, or a line in capitals."""
HEADING = re.compile(r"^ {0,3}(#{1,6}) ++([^\n]{1,200}+)$", re.M)
BULLET = re.compile(r"([ \t]{0,20}+)(?:[-*+•]{1,2} |--|•|\d{1,2}\. )[ \t]*+")
_STRUCTURAL = re.compile(rf"{WORDS.either('structural')}(?: ?\(.*)?", re.I)


def section_of(mark: re.Match[str]) -> str:
    if mark.groupdict().get("own"):
        return WORDS.named("line_labels", mark["own"].strip())
    return WORDS.named("labels", mark["label"] or mark["open"] or mark["bare"])


def is_structural(line: str) -> bool:
    """A structural line is a heading such as Attributes, which cannot be a combatant's name."""
    return bool(_STRUCTURAL.fullmatch(line[:100].strip("# \t:*=-")))
