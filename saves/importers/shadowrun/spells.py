"""Spells: `Mana Bolt 4`, `Sleep (Force 5)`, `Fireball F6, Drain [(F/2)+3]D`."""

import re

from firefight.rules.schema.documents import Document
from firefight.rules.shadowrun.sheet.tables import stat_name
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item
from firefight.saves.importers.parts.details import Details
from firefight.saves.importers.parts.known import exactly, filled
from firefight.saves.importers.shadowrun.vocabulary import SHADOWRUN
from firefight.saves.importers.text import bare

_CATEGORY = r"(?:combat|detection|health|illusion|manipulation)"
_NAME = re.compile(r"[^\W\d](?:(?! F\d| Force\b)[A-Za-z '/-]|\+ ?\d\b|\((?!(?i:force|F)\b)[A-Za-z ]{3,20}\))*+")
_DRAIN = r"(?:\bdrain:? ?)?[(\[]*+F ?[/÷] ?2\)? ?(?:[-+] ?\d)?[)\]]*+ ?[LMSD]?|\bdrain:? ?(?:[-+]\d ?)?\(?[LMSD]\b\)?"
_USUAL_FORCE = 4


def read_spell(draft: SheetDraft, item: Item) -> bool:
    """Outside a list of spells, an item is read as a spell only if it is a combat spell with a Force."""
    text = re.sub(r"(?i)^(?:force |F)(\d{1,2}) (.+)", r"\2 \1", item.text)
    if not (named := _NAME.match(text)):
        return False
    name, details = bare(named[0]), Details(text[named.end() :])
    stated = _stated(details)
    own = exactly(draft, "spell", name)
    spell = (own or _by_its_name(name, stated)) | stated | {"name": name[:100]}
    if item.section != "spells" and not (
        spell.get("kind") == "combat" and "force" in stated and not details.text.strip()
    ):
        return False
    if not (own or "kind" in spell):
        draft.note(item.text)
        draft.puzzle(item.text, "the rules do not know what it does, so it is only a note")
        return True
    if "force" not in spell:
        spell["force"] = int(draft.stats.get("magic") or _USUAL_FORCE)
        draft.guess(f"{name} has no Force, so it is {spell['force']}")
    draft.give("spells", [spell])
    taken = "what it does" if "drain" in stated else "what it does, and its drain,"
    draft.guess(f"{name} is the library's" if own else f"{taken} from its name")
    if rest := details.rest(draft, name):
        draft.note(f"{name}: {rest}")
    return True


def _stated(details: Details) -> Document:
    stated: Document = {}
    if drain := details.take(_DRAIN):
        modifier, level = re.search(r"[-+] ?\d", drain), re.search(r"[LMSD](?=\)?$)", drain.strip())
        stated = {"drain_modifier": int(modifier[0].replace(" ", "")) if modifier else 0, "drain": level and level[0]}
    kind = details.take(r"\btype: ?(mana|physical|[MP])\b")
    stated |= {
        "force": details.number(r"\b(?:force|rating|F)[: ]*+(\d{1,2})\b|^[ :(\[-]*+(\d{1,2})(?![\d/.])"),
        "damage": details.take(r"\b(?i:damage)(?: (?i:level))?:? ?(?:\(F\))?([LMSD])\b|^[ ()]*+([LMSD])\b(?!/)", 0),
        "target": kind and ("willpower" if kind[0] in "mM" else "body"),
        "area": bool(details.take(r"\barea(?: effect)?\b")),
        "category": details.take(rf"(?:\bcategory: ?|(?<=[(\[,;]) ?)({_CATEGORY})(?=[)\],;]|$)"),
    }
    return {field: value for field, value in stated.items() if value not in (None, "") and value is not False}


def _by_its_name(name: str, stated: Document) -> Document:
    spell, category = SHADOWRUN.every("spells", name), stated.pop("category", "").casefold()
    if "kind" not in spell and category in ("combat", "detection"):
        spell["kind"] = category
    if spell.get("kind") != "combat":
        stated.pop("target", None)
    stat = next(filter(None, (stat_name(word) for word in re.findall(r"[A-Za-z]{3,}", name))), None)
    if "stats" in spell.get("effect", ()) and spell["kind"] == "boost" and not stat:
        effect = {field: value for field, value in spell["effect"].items() if field != "stats"}
        spell = spell | {"effect": effect} if len(effect) > 1 else {}
    bonus = re.search(r"\+ ?(\d)", name)
    whole: Document = filled(spell, {"STAT": stat, "N": int(bonus[1]) if bonus else 1})
    return whole
