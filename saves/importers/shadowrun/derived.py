"""Initiative, dice pools and Karma."""

import re

from firefight.saves.importers.draft import NO_ITEM, SheetDraft
from firefight.saves.importers.parts.known import rating_after
from firefight.saves.importers.shadowrun.vocabulary import SHADOWRUN

_INITIATIVE = re.compile(
    r"(?P<where>\b(?:matrix|astral|rigged|rigging) )?\bini(?:t|tiative)?\.?(?P<dice> dice)? ?[:=]? ?(?=[\d+])"
    r"(?P<code>(?:[\d+ ]|d6|[(\[][\d+ ]{1,9}+(?:d6)?+(?: ?\+ ?\d{1,2})?[)\]]){1,40}+)",
    re.I,
)
_POOL = re.compile(
    r"(?<!total )(?<!good )\b(?:(?P<pool>combat|magic|spell|hacking) (?:pool|dice)|(?P<karma>karma(?: pool)?|KP))"
    r"(?P<pro>/(?:prof(?:essional)?|PR)(?: rating)?)? ?[:=]? ?(?P<dice>\d{1,4}+)"
    r"(?: ?\((?P<boosted>\d{1,3})\))?(?(pro)/\d)",
    re.I,
)
_KEPT = re.compile(
    r"\b(?:(?:threat|TR|PR)(?: rating)?(?: ?/ ?(?:prof(?:essional)?|PR))?(?: rating)?|professional rating"
    r"|(?:astral|control|task|dodge|defense) pool|(?:total|good) karma[a-z ]{0,12}|body index|initiate (?:level|grade))"
    r" ?[:=]? ?\+?\d[\d./]{0,8}+",
    re.I,
)


def take_fields(draft: SheetDraft, item: str) -> str:
    if pool := re.match(r"(?i)(?:pool|CP)(?= ?:? ?\d)", item):
        draft.guess(f"{pool[0]} is the Combat Pool")
        item = f"Combat Pool{item[pool.end() :]}"
    item = _POOL.sub(lambda match: _pool(draft, match), item)
    for kept in _KEPT.findall(item):
        draft.note(kept)
        if kept.casefold().startswith("t") and not kept.casefold().startswith(("total", "task")):
            draft.guess(f"{kept} is only a note: the pools come from the attributes")
    return _INITIATIVE.sub(lambda match: _initiative(draft, match), _KEPT.sub(" ", item))


def _initiative(draft: SheetDraft, match: re.Match[str]) -> str:
    """In `5 (9) + 1D6 (+3D6)` the bracketed numbers replace the others."""
    code = match["code"]
    if match["where"] or "initiative" in draft.hints:
        draft.note(match[0].strip())
        return " "
    dice = [int(count or 1) for count in re.findall(r"(\d{1,2})?d6", code, re.I)]
    numbers = [int(number) for number in re.findall(r"\d+", re.sub(r"(?i)\d{0,2}d6", " ", code))]
    if match["dice"]:
        dice, numbers = dice or numbers, []
    if (
        len(dice) > 2
        or len(numbers) > 2
        or not (dice or numbers)
        or (len(numbers) == 2 and not re.search(r"[(\[]", code))
    ):
        return match[0]
    draft.hint("initiative", numbers[-1] if numbers else None)
    if dice:
        draft.give("initiative_dice", dice[-1])
    else:
        draft.guess(f"initiative {numbers[-1]} is Reaction, before the dice")
    if len(dice) > 1 or len(numbers) > 1:
        draft.hints |= {"unboosted reaction": numbers[0]} if numbers[1:] else {}
        draft.hints |= {"unboosted dice": dice[0]} if dice[1:] else {}
        draft.guess(f"the boosted initiative, in brackets in {code.strip()}")
    return " "


def _pool(draft: SheetDraft, match: re.Match[str]) -> str:
    name = "karma" if match["karma"] else match["pool"].casefold().replace("spell", "magic") + "_pool"
    dice = int(match["boosted"] or match["dice"])
    if draft.sheet.get(name, dice) != dice:
        return match[0]
    draft.give(name, dice)
    if match["pro"]:
        draft.note(match[0])
    if match["boosted"]:
        draft.guess(f"{name.replace('_', ' ').title()} {dice}, the boosted value ({match['dice']} unboosted)")
    return " "


def note_reflexes(draft: SheetDraft, text: str) -> None:
    for words, boosts in SHADOWRUN.table("reflexes"):
        if match := words.search(text):
            level = min(rating_after(text, match.end()) or 1, len(boosts["dice"]))
            if boosts["dice"][level - 1] > draft.hints.get("reflexes", ("", 0, 0))[2]:
                draft.hint(
                    "reflexes", (f"{match[0]} {level}", boosts["reaction"][level - 1], boosts["dice"][level - 1])
                )


def finish_reaction(draft: SheetDraft) -> None:
    stated, stats = draft.recall("initiative"), draft.stats
    if stated is not None and stated == stats.get("reaction"):
        draft.told(f"Reaction {stated}")
    elif stated is not None and draft.give("reaction", stated) and "reaction" in stats:
        draft.guess(f"Reaction {stated} from the initiative is used, not the attribute's {stats['reaction']:g}")
        stats["reaction"] = stated
    derived = stated is None and "reaction" not in stats
    if derived and "intelligence" not in stats:
        draft.at = NO_ITEM
        draft.give("stats", {"intelligence": 3})
        draft.guess("Intelligence 3, the average, since Reaction needs it")
    if "initiative_dice" not in draft.sheet and "reflexes" in draft.hints:
        implant, reaction, dice = draft.recall("reflexes")
        draft.give("initiative_dice", 1 + dice)
        if derived and reaction:
            draft.give("reaction", (stats["quickness"] + stats["intelligence"]) // 2 + reaction)
        counted = "" if derived or not reaction else ", and the Reaction that is given counts it"
        draft.guess(f"no initiative dice are given, so they come from {implant}{counted}")


def leave_the_rig_out(draft: SheetDraft) -> None:
    """The rules add a control rig at the wheel, so what only a rig explains comes off Reaction and the dice."""
    rig, stats, hints = draft.sheet.get("rig"), draft.stats, draft.hints
    if not rig or "reflexes" in hints:
        return
    natural = (stats.get("quickness", 0) + stats.get("intelligence", 0)) // 2
    reaction, dice = draft.sheet.get("reaction", stats.get("reaction", natural)), draft.sheet.get("initiative_dice", 1)
    on_foot = hints.get("unboosted reaction", reaction - 2 * rig if reaction >= natural + 2 * rig else reaction)
    if "boosted" in (hints.get("quickness"), hints.get("intelligence")):
        on_foot = max(on_foot, min(natural, reaction))
    own_dice = hints.get("unboosted dice", dice - rig if dice > rig else dice)
    if (on_foot, own_dice) != (reaction, dice):
        draft.unsay("the boosted initiative", f"Reaction {reaction}, the boosted")
        draft.recall("reaction")
        draft.recall("initiative")
        (stats if "reaction" in stats else draft.sheet)["reaction"] = on_foot
        draft.sheet |= {"initiative_dice": own_dice} | ({"reaction": on_foot} if "reaction" in draft.sheet else {})
        draft.guess(f"initiative is {on_foot} + {own_dice}d6 on foot, since the control rig counts only at the wheel")
