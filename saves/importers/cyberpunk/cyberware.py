"""Cyberlimbs, and the initiative bonus, from a stated total or from speedware."""

import re

from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item

_INITIATIVE = re.compile(
    r"\binit(?:iative)?\.?(?: (?:bonus|mod(?:ifier)?))? ?[:=]? ?(?:1?d10 ?)?([-+]? ?\d{1,3})\b", re.I
)
_SPEEDWARE = re.compile(
    r"(kerenzikov|sandevistan|speedware|boosterware|reflex boost(?:er)?)"
    r"(?:(?: (?:boost(?:er)?(?:ware)?|speedware|level))?[ (+]{0,4}+(\d|I{1,3})\b)?",
    re.I,
)
_SIDE = r"(?:left|right|both|[lr])\b\.?"
_LIMB = re.compile(
    rf"(?:\b(?P<before>{_SIDE}) ?)?\bcyber[ -]?(?P<limb>arm|leg)(?P<both>s)?\b(?:[ (\[:,-]++(?P<after>{_SIDE}))?", re.I
)
_SIDES = {"l": ("left",), "r": ("right",), "b": ("left", "right")}


def take_initiative(draft: SheetDraft, text: str) -> str:
    if match := _INITIATIVE.search(text):
        draft.hint("initiative", int(match[1].replace(" ", "")))
    return _INITIATIVE.sub(" ", text, count=1)


def read_cyberware(draft: SheetDraft, item: Item) -> bool:
    for match in _SPEEDWARE.finditer(item.text):
        if "speedware" not in draft.hints or (match[2] and not draft.hints["speedware"][1]):
            level = match[2] or ""
            draft.hint("speedware", (match[1], int(level) if level.isdigit() else len(level)))
    if re.match(r"(?i)smart ?(?:gun )?link|smart ?goggles|.*targeting scope", item.text):
        draft.doubt("a sight counts only where a gun has it. Add smartgun or scope to that gun's details")
    for match in _LIMB.finditer(item.text):
        limb, side = match["limb"].casefold(), match["before"] or match["after"] or ("both" if match["both"] else "")
        if side:
            draft.give("cyberlimbs", {f"{one} {limb}": 0 for one in _SIDES[side[0].casefold()]})
        else:
            draft.hint(f"some {limb}", True)
    return False


def finish(draft: SheetDraft) -> None:
    for limb in ("arm", "leg"):
        if draft.recall(f"some {limb}") and not any(limb in known for known in draft.sheet.get("cyberlimbs", ())):
            draft.give("cyberlimbs", {f"right {limb}": 0})
            draft.guess(f"it is the right {limb}, since no side is given")
    if "initiative_bonus" not in draft.sheet and (bonus := _initiative_bonus(draft)) is not None:
        draft.give("initiative_bonus", bonus)


def _initiative_bonus(draft: SheetDraft) -> int | None:
    ref, sense = int(draft.stats["ref"]), draft.skills.get("combat_sense", 0)
    implant, boost = draft.recall("speedware", ("", 0))
    stated: int | None = draft.recall("initiative")
    if stated is not None and stated >= ref:
        if bonus := stated - ref - sense:
            parts = f"REF {ref}" + (f" and Combat Sense {sense}" if sense else "")
            draft.guess(f"initiative {stated:+} counts {parts}, which leaves a bonus of {bonus:+}")
        return bonus
    if stated is not None:
        draft.guess(f"initiative {stated:+} is on top of REF and Combat Sense")
        return stated
    if implant.casefold() == "sandevistan" and not boost:
        draft.give("items", [{"template": "Reflex booster", "name": implant}])
        draft.guess(f"{implant} works as the library's Reflex booster, once it is switched on")
    elif implant and draft.hints.get("ref") == "boosted":
        draft.guess(f"{implant} is counted in the boosted REF")
    elif implant:
        draft.guess(
            f"{implant} adds {boost:+} to initiative" if boost else f"{implant} has no rating, and adds nothing"
        )
        return int(boost) or None
    return None
