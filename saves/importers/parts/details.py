"""A weapon's details, from which each known part is taken until only the unknown is left."""

import re
from collections.abc import Callable

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.parts.guns import take_clips
from firefight.saves.importers.parts.names import how_many, in_figures
from firefight.saves.importers.text import affirmed, bare, is_nothing, squeezed

DAMAGE_LABEL = re.compile(r"\b(?:damage|dmg|dam)\b ?[:=] ?([^;]*+)", re.I)
_PASSED_OVER = re.compile(
    r"\b(?:conceal(?:ability)?|conc?|avail(?:ability)?|rel(?:iability)?|cost|weight|wt)\b ?:? ?[\w./]++|\btype: weapon",
    re.I,
)
_EMPTY = re.compile(r"\b\w++: ?(?:-|n/?a|none|)(?=;|$)", re.I)
_LOOSE_ROUNDS = r"(?:\bw/ ?|\bwith |\+ ?)?\b\d{1,3} (?:extra|spare|additional|more) (?:\w++ ){0,2}?(?:round|shell)s?\b"
_SEVERAL_CLIPS = re.compile(
    r"\b([1-9])(?: ?x ?(\d{1,3})[ -]?(?:rounds?|rds?|shots?)(?: clips| mags)?"
    r"| (?:clips|mags|magazines) of (\d{1,3})\b)",
    re.I,
)
_FEEDS = r"(?:clip|cl|c|mag|magazine|m|cylinder|cyl|cy|belt|b|break|drum|int|internal)"
FEED = rf"(?: ?[(\[]{_FEEDS}[)\]]|[ -]?(?![mb]\b){_FEEDS}\b)"
_SHOTS = (
    rf"(?:\b(?:ammo|shots):? ?)?(?<![\w./+-])(\d{{1,4}})"
    rf"(?:{FEED}|[ -]?(?:rounds?|shots?|rds?|rnds?)\b(?: {_FEEDS}\b)?)(?! ?:)"
    r"|\b(?:ammo|ammunition|shots|clip|mag|magazine|capacity|cap|belt)\b\.?(?: of)? ?[:=]? ?(\d{1,9})(?:\.0+)?"
)


class Details:
    def __init__(self, text: str) -> None:
        self.text = _PASSED_OVER.sub(" ", _EMPTY.sub("", text))

    def take(self, pattern: str, flags: int = re.I) -> str | None:
        """Remove the first match from the text, and return its first non-empty group, or else the whole match."""
        match = re.search(pattern, self.text, flags)
        if match is None:
            return None
        self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}"
        return next((group for group in match.groups() if group), match[0])

    def number(self, pattern: str) -> int | None:
        text = self.take(pattern)
        return None if text is None else int(text.replace(" ", ""))

    def drop_denials(self) -> None:
        self.text = affirmed(self.text)

    def magazine(self, draft: SheetDraft, name: str) -> Document:
        """Take out the name, count, spare clips and shots. Of `3 clips of 15`, one is in the gun."""
        self.text = _SEVERAL_CLIPS.sub(
            lambda clips: f"{clips[2] or clips[3]} shots, {int(clips[1]) - 1} clips", in_figures(self.text)
        )
        name, self.text = bare(take_clips(draft, name, name)), take_clips(draft, self.text, name or "Weapon")
        if loose := self.take(_LOOSE_ROUNDS):
            draft.note(f"{name}: {loose}")
            draft.puzzle(loose, "only clips are counted, so it is a note")
        name, count = how_many(name)
        count = self.number(r"\b(?:qty|quantity):? ?(\d{1,4})\b|(?<![^ ,;(\[])x ?(\d{1,3})\b") or count
        loaded = self.number(r"\bloaded: ?(\d{1,9})\b")
        return {"name": name or "Weapon", "count": count, "loaded": loaded, "shots": self.number(_SHOTS)}

    def labelled_damage(self, code: Callable[[str], str]) -> str | None:
        """Take out the damage that follows a label, if it is wholly a code or wholly prose."""
        match = DAMAGE_LABEL.search(self.text)
        if match is None or is_nothing(match[1]):
            return None
        try:
            damage = code(match[1].strip())
        except Refusal:
            self.text = self.text[: match.start()] + self.text[match.start(1) :]
            return None
        self.take(DAMAGE_LABEL.pattern)
        return damage

    def rest(self, draft: SheetDraft, name: str) -> str:
        """Return the unread text, for the weapon's notes. A number in it may matter, so it is reported."""
        pieces = (squeezed(piece).strip(" /:-") for piece in re.split(r"[,;()\[\]]", self.text))
        rest = ", ".join(piece for piece in pieces if any(map(str.isalnum, piece)))
        if any(map(str.isdigit, rest)):
            draft.puzzle(rest, f"in {name}, so it is only a note")
        return rest


def arm(draft: SheetDraft, weapon: Document, *, used_up: bool) -> None:
    """If each weapon is used up, as a grenade is, their count becomes its shots."""
    count = weapon.pop("count")
    if not re.search(r"\d|(?i:str|stun)", weapon["damage"]):
        draft.puzzle(weapon["damage"], "no damage code, so the GM is asked what it does")
    if count and used_up:
        weapon["shots"] = count
    elif count and count > 1:
        draft.note(f"{count} x {weapon['name']}")
    if weapon["loaded"] == weapon["shots"] or not weapon["shots"]:
        weapon |= {"shots": weapon["shots"] or None, "loaded": None}
    draft.give("weapons", [{name: value for name, value in weapon.items() if value not in (None, "")}])
