"""The initiative bonus, from a stated total or from speedware."""

import re

from firefight.saves.importers.findings import Draft

INITIATIVE = re.compile(
    r"\binit(?:iative)?\.?(?: (?:bonus|mod(?:ifier)?))? ?[:=]? ?(?:1?d10 ?)?([-+]? ?\d{1,3})\b", re.I
)
_SPEEDWARE = re.compile(
    r"(kerenzikov|sandevistan|speedware|boosterware|reflex boost(?:er)?)"
    r"(?:(?: (?:boost(?:er)?(?:ware)?|speedware|level))?[ (+]{0,4}+(\d|I{1,3})\b)?",
    re.I,
)


def note_speedware(draft: Draft, text: str) -> None:
    for match in _SPEEDWARE.finditer(text):
        if not draft.hints.get("speedware", ("", 0))[1]:
            level = match[2] or ""
            draft.hints["speedware"] = (match[1], int(level) if level.isdigit() else len(level))


def settle_initiative(draft: Draft) -> None:
    if "initiative_bonus" in draft.fields:
        return
    ref, sense = int(draft.stats["ref"]), draft.skills.get("combat_sense", 0)
    implant, boost = draft.hints.get("speedware", ("", 0))
    stated = draft.hints.get("initiative")
    if stated is not None and stated >= ref:
        bonus = stated - ref - sense
        if bonus:
            parts = f"REF {ref}" + (f" and Combat Sense {sense}" if sense else "")
            draft.guess(f"initiative {stated:+} counts {parts}, which leaves a bonus of {bonus:+}")
    elif stated is not None:
        bonus = stated
        draft.guess(f"initiative {stated:+} is on top of REF and Combat Sense")
    elif implant and draft.hints.get("boosted ref"):
        bonus = 0
        draft.guess(f"{implant} is counted in the boosted REF")
    else:
        bonus = boost
        if implant:
            draft.guess(
                f"{implant} adds {boost:+} to initiative" if boost else f"{implant} has no rating, and adds nothing"
            )
    if bonus:
        draft.fields["initiative_bonus"] = bonus
