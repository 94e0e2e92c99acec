"""Initiative, dice pools and Karma."""

import re

from firefight.saves.importers.findings import Draft

_INITIATIVE = re.compile(
    r"(?P<where>\b(?:matrix|astral|rigged|rigging) )?\binit(?:iative)?\.?(?P<dice> dice)? ?[:=]? ?(?=[\d+])"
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
    r"\b(?:(?:threat|TR)(?: rating)?(?: ?/ ?(?:prof(?:essional)?|PR))?(?: rating)?|professional rating"
    r"|(?:astral|control|task|dodge|defense) pool|(?:total|good) karma[a-z ]{0,12}|body index|initiate (?:level|grade))"
    r" ?[:=]? ?\+?\d[\d./]{0,8}+",
    re.I,
)


def take_fields(draft: Draft, item: str) -> str:
    if re.match(r"(?i)pool ?:? ?\d", item):
        draft.guess("the pool is the Combat Pool")
        item = f"Combat {item}"
    item = _POOL.sub(lambda match: _pool(draft, match), item)
    for kept in _KEPT.findall(item):
        draft.notes.append(kept)
        if kept.casefold().startswith("t") and not kept.casefold().startswith(("total", "task")):
            draft.guess(f"{kept} is only a note: the pools come from the attributes")
    return _INITIATIVE.sub(lambda match: _initiative(draft, match), _KEPT.sub(" ", item))


def _initiative(draft: Draft, match: re.Match[str]) -> str:
    """In `5 (9) + 1D6 (+3D6)` the bracketed numbers replace the others."""
    code = match["code"]
    if match["where"] or "initiative" in draft.hints:
        draft.notes.append(match[0].strip())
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
    draft.hints["initiative"] = numbers[-1] if numbers else None
    if dice:
        draft.fields["initiative_dice"] = dice[-1]
    else:
        draft.guess(f"initiative {numbers[-1]} is Reaction, before the dice")
    if len(dice) > 1 or len(numbers) > 1:
        draft.guess(f"the boosted initiative, in brackets in {code.strip()}")
    return " "


def _pool(draft: Draft, match: re.Match[str]) -> str:
    name = "karma" if match["karma"] else match["pool"].casefold().replace("spell", "magic") + "_pool"
    dice = int(match["boosted"] or match["dice"])
    if draft.fields.setdefault(name, dice) != dice:
        return match[0]
    if match["pro"]:
        draft.notes.append(match[0])
    if match["boosted"]:
        draft.guess(f"{name.replace('_', ' ').title()} {dice}, the boosted value ({match['dice']} unboosted)")
    return " "


def settle_reaction(draft: Draft) -> None:
    stated, stats = draft.hints.get("initiative"), draft.stats
    if stated is not None and stated != stats.get("reaction"):
        draft.fields["reaction"] = stated
        if "reaction" in stats:
            draft.guess(f"Reaction {stated} from the initiative is used, not the attribute's {stats['reaction']:g}")
    if stated is None and "reaction" not in stats and "intelligence" not in stats:
        stats["intelligence"] = 3
        draft.guess("Intelligence 3, the average, since Reaction needs it")
    if "initiative_dice" not in draft.fields and (implant := draft.hints.get("reflexes")):
        draft.puzzle(implant, "no initiative dice are given, so 1d6 is used")
