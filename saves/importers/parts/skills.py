"""Skills: `Handgun 6`, `Handgun +6`, `Handgun 6(15)`, `Handgun 6/17`, `Etiquette (Street) 3`."""

import re
from functools import lru_cache

from firefight.rules.schema import limits
from firefight.rules.schema.words import closest, key, titled
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import bare

_SKILL = re.compile(
    r"[ ,/]*+(?P<name>[^\W\d_](?:[^\d()\[\]+=]|\((?:[^\d()]{1,40}+|x?\d(?=\) ?[+:]? ?\d))\)){0,60}+)"
    r"[ +=]*+(?:(?P<rating>\d{1,3}+)(?:[.,]0+)?|[(\[]\+?(?P<bracketed>\d{1,2})[)\]])(?![\w.])"
    r"(?: ?/ ?(?P<slash>\d{1,3}+)(?:/(?P<third>\d{1,2}+))?| ?[(\[] ?(?P<second>[+=]?\d{1,3}) ?[)\]])?+"
    r"(?: ?[(\[](?P<narrow>[^()\[\]]{1,60}+)[)\]])?+"
)
_ARMOR = re.compile(r" ?(?:SP ?:? ?\d{1,2}+|Armou?r \d{1,2}+/\d{1,2}+)")
_AFTER_A_ROLE = re.compile(
    r"(?:(?<=[(\[])|[,;] ?| - )(?:(?i:SA|special ability):? )?"
    r"((?P<name>[^\W\d][A-Za-z /-]{1,30}?):? ?\+?\d{1,2})(?=[)\],;]|$)"
)
_A_TOTAL = re.compile(r" \+?\d{1,2} ?(?:\([A-Z]{2,4} ?\d{0,2} ?\+ ?(\d{1,2})\)|\+ ?(\d{1,2}) ?= ?\d{1,2})$")
"""`Handgun 13 (REF 8 + 5)` and `Handgun 8+5=13` are Handgun 5."""
_NARROW = re.compile(
    r" ?(?:[a-z]++[:.] )?(?:(?P<name>.+?)[ :+]++(?P<after>\d{1,2})|\+?(?P<before>\d{1,2}) (?P<last>.+))", re.I
)
_NEXT_ITEM = re.compile(r" [A-Z]")
_MOST_SPELLINGS_CHECKED = 40


def read_skills(draft: SheetDraft, importer: Importer, item: str, *, any_name: bool) -> bool:
    """Read an item that is nothing but skills. Without `any_name`, the first must be one that the game knows."""
    item = re.sub(r"^\+?(\d{1,2}) \(([^\d()]+)\)$", r"\2 \1", item)
    item = re.sub(r"^([^\d()]+) (\(\+\d [A-Za-z ]+\)|\([A-Za-z ]+ \+?\d\)):? (\+?\d{1,2})$", r"\1 \3 \2", item)
    if not importer.words["brackets_boost_skills"] and (total := _A_TOTAL.search(item)):
        item = f"{item[: total.start()]} {total[1] or total[2]}"
    matches, done = [], 0
    while match := _SKILL.match(item, done):
        matches.append(match)
        done = match.end()
    if not matches or not (
        any_name or known_skill(importer, matches[0]["name"]) or _a_class(importer, matches[0]["name"])
    ):
        return False
    if item[done:].strip(" *") and not (any_name and known_skill(importer, matches[0]["name"])):
        return False
    if any(len(match["name"].split()) > 6 for match in matches):
        return False
    for match in matches:
        name, rating = bare(match["name"]), int(match["rating"] or match["bracketed"])
        if match["second"] and importer.words["brackets_boost_skills"]:
            base, rating = rating, int(match["second"].lstrip("=")) + rating * match["second"].startswith("+")
            draft.guess(f"{name} {rating}, the boosted value ({base} unboosted)")
        elif (match["second"] or "").startswith("+") and int(match["second"]) <= rating:
            draft.puzzle(match[0], "the bonus in brackets is not added")
        if both := _two_skills(importer, name):
            add_skill(draft, importer, both[0], rating)
            add_skill(draft, importer, both[1], int(match["slash"] or rating))
            draft.guess(f'"{name}" is two skills')
        else:
            add_skill(draft, importer, name, rating)
        _narrowed(draft, importer, match)
    if item[done:].strip(" *"):
        draft.puzzle(item[done:], f"it follows {bare(matches[-1]['name'])}")
    return True


def _narrowed(draft: SheetDraft, importer: Importer, match: re.Match[str]) -> None:
    """Read what is rated inside a skill: `Firearms 3 (Pistols 5)`, `Firearms (Pistols) 3/5`, `(+5 Combat Sense)`."""
    name, parts = bare(match["name"]), re.split("[,;]", match["narrow"] or "")
    if match["slash"] and importer.words["brackets_boost_skills"] and not _two_skills(importer, name):
        names = re.split("[(/:]", name.rstrip(")"))
        ratings = filter(None, (match["third"], match["slash"]))
        parts += (f"{narrow} {rating}" for narrow, rating in zip(reversed(names), ratings, strict=False))
    for part in filter(None, map(_NARROW.fullmatch, parts)):
        narrow = re.sub(r"(?i)^(?:from|for|with|w/) ?", "", bare(part["name"] or part["last"]))
        rating, skill = int(part["after"] or part["before"]), known_skill(importer, narrow)
        if "+" in part[0] and not skill:  # a bonus on top of the general skill
            rating += int(match["rating"] or match["bracketed"])
        if is_narrower(importer, narrow) or (skill and skill != known_skill(importer, name)):
            add_skill(draft, importer, narrow, rating)
        else:
            draft.collect("specializations", (narrow, rating))
    if match["narrow"]:
        draft.note(f"{name} ({match['narrow']})")


def is_narrower(importer: Importer, name: str) -> bool:
    """Whether this is the skill for one class of weapon, such as Pistols."""
    return any(re.fullmatch(kind.get("narrower", "(?!)"), key(name)) for kind in importer.words["weapons"])


def _a_class(importer: Importer, name: str) -> bool:
    """With no label, `Assault Rifles 5` is a skill, but `Grenades 3` may be a count."""
    return is_narrower(importer, name) and "grenade" not in key(name)


def run_together(importer: Importer, item: str) -> list[str]:
    """Split a line with no commas, such as `Handgun +5 SP 14 Pistol 2d6+3`, into skills, armor and a weapon."""
    parts, done = [], 0
    while True:
        match = _ARMOR.match(item, done) or _SKILL.match(item, done)
        if not match or (match.re is _SKILL and not known_skill(importer, match["name"])):
            break
        if not _NEXT_ITEM.match(item, match.end()):
            break
        parts.append(match[0].strip(" ,/"))
        done = match.end()
    rest = item[done:].strip()
    # Skills alone are one item, and `SP 14 Jacket` is one piece of armor.
    gear = _ARMOR.match(rest) or importer.split_weapon(rest) or (importer.numbers.search(rest) and "(" in rest)
    return [*parts, rest] if gear else [item]


def skills_in_brackets(draft: SheetDraft, importer: Importer, text: str) -> str:
    """Read the skill of `Solo (Combat Sense 6)` or `Solo, Combat Sense 6`, and give back the rest."""

    def taken(match: re.Match[str]) -> str:
        known = importer.skill(match["name"]) and read_skills(draft, importer, match[1], any_name=False)
        return "" if known else match[0]

    return re.sub(r" ?[(\[] ?[)\]]", "", _AFTER_A_ROLE.sub(taken, text)).strip(" ,")


def known_skill(importer: Importer, name: str) -> str | None:
    # Building and repairing a thing is not the skill that uses it.
    general = name if "B/R" in name else re.split(r"[(:/&]", name)[0]
    return importer.skill(name) or importer.skill(general)


def _two_skills(importer: Importer, name: str) -> list[str]:
    """`Awareness/Combat Sense` is two skills, but `Dodge/Escape` is one."""
    parts = re.split(r"/|&| and ", name)
    known = {importer.skill(part) for part in parts}
    return parts if len(parts) == len(known) == 2 and all(known) and not importer.skill(name) else []


def add_skill(draft: SheetDraft, importer: Importer, name: str, rating: int) -> None:
    skill = known_skill(importer, name)
    if skill is None and len(draft.skills) < _MOST_SPELLINGS_CHECKED:
        start = key(re.split("[/&]", name)[0])
        longer = [known for known in importer.skills if len(start) > 3 and known.split("_")[0][:-1].startswith(start)]
        skill = longer[0] if len(longer) == 1 else _closest(name, importer)
        if skill:
            draft.guess(f'"{name}" is {titled(skill)}')
    if skill is None:
        draft.collect("unknown skills", name)
    skill = skill or key(name)
    if not 0 <= rating <= limits.RATING:
        draft.puzzle(f"{name} {rating}", f"a skill is 0 to {limits.RATING}")
        return
    if draft.skills.get(skill, rating) != rating:
        rating = max(rating, draft.skills[skill])
        draft.guess(f"{titled(skill)} {rating}, the highest that is given")
    draft.give("skills", {skill: rating})


@lru_cache(maxsize=1024)
def nearest(name: str, importer: Importer) -> str:
    return importer.words.first("near_skills", name).get("skill") or closest(name, importer.skills, 0.72) or ""


@lru_cache(maxsize=1024)
def _closest(name: str, importer: Importer) -> str | None:
    return closest(name, importer.skills, 0.85)
