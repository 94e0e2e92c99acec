"""What a combatant or a thing is called, and how many of them there are."""

import re

from firefight.rules.schema import limits
from firefight.rules.schema.words import key
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.text import bare, squeezed, unlinked
from firefight.saves.importers.vocabulary import WORDS

NAMED = re.compile(r"^[ \t*•-]{0,9}+(?:name|handle|character|npc) ?: ?(?=\S)", re.I | re.M)
LONGEST_NAME = limits.NAME - 10
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})\b", re.I | re.A)
_HOW_MANY = r"(?P<low>\d{1,9})(?:(?: ?- ?| to | or )(?P<high>\d{1,3})|\+)?"
_COUNTS = (
    re.compile(rf"{_HOW_MANY} ?x (?P<name>.+)", re.I),
    re.compile(rf"(?P<name>.+) \(?x ?{_HOW_MANY}\)?", re.I),
    re.compile(rf"(?P<name>.+)[(\[]{_HOW_MANY}(?: ?x| total| of them)?[)\]]", re.I),
    re.compile(rf"(?:{_HOW_MANY}|(?P<word>{'|'.join(_NUMBER_WORDS)})) (?P<name>(?=.*(?:s|men)\b)\D.*)", re.I),
    re.compile(rf".* [a-z]+ {_HOW_MANY} (?P<name>(?:[A-Za-z]+ ){{0,2}}[A-Za-z]+(?:s|men))"),
    re.compile(rf"(?=\d+ ?-){_HOW_MANY} (?P<name>\D.*)"),
)
_LEAD_IN = re.compile(
    rf"(?:.*(?<![^ ])(?=[a-z]|\A[A-Z][a-z]+ (?:an?|the|two|\d) )(?i:{WORDS.either('having')}) "
    r"|(?i:and|or|plus|also|either) )?+"
    r"(?:(?:an?|An?|one|the|his|her|their) )?(?=\w)"
)
_PILES = (
    re.compile(r"(?P<count>\d{1,3}) (?:doses?|shots?|tabs?) of (?P<name>.+)", re.I),
    re.compile(rf"(?:(?P<count>\d{{1,3}})|(?P<word>{'|'.join(_NUMBER_WORDS)})) (?P<name>\D.*s|.*shuriken)", re.I),
    re.compile(r"(?P<count>\d{1,3}) ?x (?P<name>.+)", re.I),
    re.compile(r"(?P<count>1) (?P<name>[A-Z].+)"),
    re.compile(r"(?P<name>.+?) ?(?:[(\[]x ?| x ?|(?<=s) [(\[])(?P<count>\d{1,3})[)\]]?", re.I),
)


def read_name(draft: SheetDraft, text: str, *, may_count: bool = True) -> None:
    name = bare(NAMED.sub("", squeezed(unlinked(text[:1000])).lstrip("# ")))
    name = re.sub(r"^\d{1,2}[.)] ", "", name)
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rstrip()
        draft.guess("the name is cut short")
    draft.name = name
    count = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTS)), None) if may_count else None
    if count and bare(count["name"]):
        draft.count = int(count["low"] or _NUMBER_WORDS.index(count["word"].casefold()) + 2)
        draft.name = bare(count["name"])
        draft.name = draft.name[0].upper() + draft.name[1:]
        draft.guess(f'{draft.count} of them, {"the fewest in" if count["high"] else "from the name"} "{name}"')


def read_count(draft: SheetDraft, text: str) -> None:
    count = re.fullmatch(rf"x? ?{_HOW_MANY}(?:[.,]0+)? ?x?", text.strip(), re.I)
    if not count:
        draft.puzzle(f"count {text}", "not a number, so one is added")
        return
    draft.count = int(count["low"])
    draft.told(f"{draft.count} of them")
    if count["high"]:
        draft.guess(f"{draft.count} of them, the fewest in {text}")


def read_side(draft: SheetDraft, text: str) -> None:
    text = text.strip().removesuffix(".") if text.count(".") == 1 else text
    crew = WORDS.pattern("crew").fullmatch(text.strip())
    draft.give("side", "crew" if crew else squeezed(text))
    if crew and key(text) != "crew":
        draft.guess(f'the side "{text}" is the crew')


def thing_named(draft: SheetDraft, text: str) -> str:
    """In `some will have a Bulldog` the name is Bulldog."""
    lead = _LEAD_IN.match(text)
    if lead and WORDS.pattern("only_some").search(lead[0]):
        draft.guess(f"all of them have the {text[lead.end() :]}, though the text says {lead[0].strip()!r}")
    return text[lead.end() if lead else 0 :][:LONGEST_NAME]


def how_many(name: str) -> tuple[str, int | None]:
    """Split the count from `3 grenades`, `3x grenade` or `Grenade (x3)`. In `357 Magnum` it is part of the name."""
    pile = next(filter(None, (pattern.fullmatch(name) for pattern in _PILES)), None)
    if pile is None:
        return name, None
    return bare(pile["name"]), int(pile["count"] or _NUMBER_WORDS.index(pile["word"].casefold()) + 2)


def in_figures(text: str) -> str:
    return _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0].casefold()) + 2), text)
