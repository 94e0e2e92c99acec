"""Combat spells and cyberdecks."""

import re

from firefight.saves.importers.findings import Draft

_COMBAT_SPELL = re.compile(
    r"(?P<name>(?P<kind>mana|power|stun) ?(?P<size>dart|missile|bolt|ball|blast|touch|cloud)|sleep|fireball|hellblast)"
    r" ?[:(\[]? ?(?:force|F)?[: ]*+(?P<force>\d{1,2})\b",
    re.I,
)
_LEVELS = {"dart": "L", "missile": "M", "bolt": "S"}
_DECK_RATINGS = {
    "mpcp": "mpcp",
    "bod": "bod",
    "masking": "masking",
    "hardening": "hardening",
    "response": "response(?: increase)?",
}


def read_spell(draft: Draft, item: str) -> bool:
    """A block gives only a spell's Force, so its name has to give the rest."""
    match = _COMBAT_SPELL.match(item)
    if match is None:
        return False
    kind = (match["kind"] or match["name"]).casefold()
    level = _LEVELS.get((match["size"] or "").casefold(), "M")
    target = "willpower" if kind in ("mana", "stun", "sleep") else "body"
    spell = {"name": match["name"], "force": int(match["force"]), "damage": level, "drain": level, "target": target}
    draft.fields.setdefault("spells", []).append(spell | {"stun": kind in ("stun", "sleep")})
    draft.guess(f"{match['name']} does {level} against {target.title()}, with {level} drain")
    return not item[match.end() :].strip(" )]")


def read_deck(draft: Draft, item: str) -> None:
    if "deck" not in draft.fields and not re.search(r"\bMPCP\b", item, re.I):
        return
    for field, label in _DECK_RATINGS.items():
        if match := re.search(rf"\b{label} ?[:-]? ?(\d{{1,2}})\b", item, re.I):
            draft.fields.setdefault("deck", {}).setdefault(field, int(match[1]))
