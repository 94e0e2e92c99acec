"""What a block says of its guns away from their own details: spare clips, smartlinks, and which is in hand."""

import re

from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import counted, key
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.names import in_figures
from firefight.saves.importers.text import affirmed
from firefight.saves.importers.vocabulary import WORDS

_CLIP = r"(?:clip|mag|magazine|reload|speed ?loader)"
_SPARE = r"(?:extra|spare|additional|more|backup)"
_KIND = r"(?:[A-Za-z][A-Za-z-]*+ ){0,3}?"
_CLIPS = re.compile(
    r"(?:\bw/ ?|\bwith |\band |\+ ?)?"
    rf"(?:(?<![\w.+-])(?<!\bx )\+?(?P<before>\d{{1,2}}|an?|one)(?: ?x)? (?!rounds?\b|shots?\b|rds?\b)"
    rf"(?:{_SPARE} (?:\d{{1,3}}-\w++ )?{_KIND}{_CLIP}s?|{_KIND}{_CLIP}s|(?<=\b1 ){_KIND}{_CLIP})\b(?!: ?\d| of \d)"
    rf"|(?:\b{_SPARE} {_KIND}{_CLIP}s?|\b(?:[A-Za-z]++ )?{_CLIP}s)"
    rf"(?: ?[(\[]x? ?|: ?| ?x ?)(?P<after>\d{{1,2}})(?:\.0+)?\b[)\]]?"
    rf"|\b{_SPARE} {_KIND}{_CLIP}\b)"
    r"(?: of (?:(?! and )[A-Za-z -])++| \([A-Za-z -]++\))?",
    re.I,
)
_DENIED = re.compile(r"(?:\bnone|\bneither|\bnever|n['’]t)\b[^.;]*+", re.I)
_POWER = re.compile(r"(\d*)d(\d+)([-+]\d+)?|(\d+)([LMSD])")


def take_clips(draft: SheetDraft, text: str, gun: str = "") -> str:
    """Take the spare clips out of a text, and give back the rest. They find their gun once the block is read."""

    def taken(match: re.Match[str]) -> str:
        count = match["before"] or match["after"] or ""
        draft.collect("clips", (int(count) if count.isdigit() else 1, match[0], gun, text))
        return " "

    rest, found = _CLIPS.subn(taken, in_figures(text))
    return rest if found else text


def says_all_are_smart(draft: SheetDraft, text: str) -> bool:
    if said := "smart" in text.casefold() and bool(WORDS.pattern("all_smart").search(_DENIED.sub("", affirmed(text)))):
        draft.hint("all smart", True)
    return said


def _weapons(draft: SheetDraft) -> list[Document]:
    weapons: list[Document] = draft.sheet.get("weapons", [])
    return weapons


def finish(draft: SheetDraft, importer: Importer) -> list[Document]:
    """Fit the guns with their clips and smartlinks, and return them."""
    skills = importer.words.pattern("gun_skills")
    guns = [weapon for weapon in _weapons(draft) if "skill" not in weapon or skills.fullmatch(weapon["skill"])]
    for clips in draft.collected("clips"):
        _fit_clips(draft, importer, guns, *clips)
    if draft.recall("all smart") and guns:
        draft.unsay("a sight counts only")
        sight = importer.words["smart_sight"]
        for gun in guns:
            if sight not in gun.get("modifiers", ()) and "smart" not in gun["name"].casefold():
                gun["modifiers"] = [sight, *(one for one in gun.get("modifiers", ()) if one == "scope")]
                draft.guess(f"{gun['name']} is a smartgun")
    return guns


def _fit_clips(
    draft: SheetDraft, importer: Importer, guns: list[Document], count: int, said: str, own: str, text: str
) -> None:
    """Clips are for the gun that they name, or else for the last one before them."""
    loadable = [gun for gun in guns if gun.get("shots")]
    words = set(key(text).split("_")) - {"the", "a", "of"}
    named = [gun for gun in loadable if (gun["name"] in own if own else words & set(key(gun["name"]).split("_")))]
    given = (one for one in sorted(draft.remarks, key=lambda one: one.at) if one[1:3] == ("Read", "weapons"))
    before = [gun for one in given if one.at <= draft.at for gun in one.value if gun in loadable]
    each = not own and words & {"each", "apiece", "per", "both"}
    chosen = loadable if each else named[-1:] if named or own else before[-1:] or loadable[:1]
    ammunition = importer.words.first("ammunition", text if not own and text.startswith(said) else said)
    if not chosen:
        draft.note(said.strip())
        draft.puzzle(said, "it is only a note, since no gun that gives its shots goes with it")
    for gun in chosen:
        kind = ammunition.get("ammo") or gun.get("ammo", "standard")
        clips = gun.get("clips", {})
        gun["clips"] = clips | {kind: clips.get(kind, 0) + count}
        told = f"{gun['name']} has {counted(count, 'spare clip')} of {kind} rounds"
        if (not (named or each) and len(loadable) > 1) or not re.search(rf"(?i){_SPARE}|reload|\+", said):
            draft.guess(told)
        elif not own:
            draft.told(told)


def best(draft: SheetDraft, guns: list[Document]) -> int:
    """Return the place of the weapon to have in hand: the hardest-hitting gun that they have the skill for."""

    def merit(place: int) -> tuple[bool, bool, bool, float]:
        weapon = _weapons(draft)[place]
        blast, gun = weapon.get("area") or "/m" in weapon["damage"], any(weapon is one for one in guns)
        skilled = draft.skills.get(weapon.get("skill", ""), 0) or ("skill" not in weapon and "firearms" in draft.skills)
        return not blast, bool(skilled), gun, _power(weapon["damage"]) if gun else 0

    place = max(range(len(_weapons(draft))), key=merit, default=0)
    for weapon in draft.each("weapons") if place else ():
        if weapon is _weapons(draft)[place]:
            draft.told("in hand")
    return place


def _power(damage: str) -> float:
    """Rate a damage code roughly, so that guns of one game can be compared."""
    code = _POWER.match(damage)
    if not code or "stun" in damage.casefold():
        return 0
    if code[5]:
        return int(code[4]) + 3 * "LMSD".index(code[5])
    return int(code[1] or 1) * (int(code[2]) + 1) / 2 + int(code[3] or 0)
