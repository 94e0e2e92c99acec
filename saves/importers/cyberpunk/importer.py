"""What the shared readers need to know about Cyberpunk 2020."""

import re
from collections.abc import Collection

from firefight.rules.cyberpunk.game import GAME
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.schema.spans import in_span, span
from firefight.saves.importers.cyberpunk import armor, cyberware, weapons
from firefight.saves.importers.cyberpunk.exports import cybersmily, foundry
from firefight.saves.importers.cyberpunk.vocabulary import CYBERPUNK
from firefight.saves.importers.draft import NO_ITEM, SheetDraft
from firefight.saves.importers.importer import Importer

_DERIVED = re.compile(
    r"\b(?:run|leap|lift|carry|hum(?:anity)?|rep(?:utation)?|(?:stun |death )?save)"
    r" ?[:=]? ?\[?-?\d[\d./]{0,8}+ ?(?:m|kg)?\b\]?"
    r"|\b(?:damage|dam|dmg)\.? (?:bonus|mod(?:ifier)?) ?:? ?(?:/? ?[-+]?\d{1,2}+(?: ?\([\w ]{1,20}+\))?+){1,4}+",
    re.I,
)
_USUAL_BODY = 6


def _enough(stats: Collection[str]) -> bool:
    return "ref" in stats and ("body" in stats or "btm" in stats or len(stats) > 2)


def _edition(draft: SheetDraft) -> str:
    stats = draft.stats.keys()
    red = stats & {"dex", "will"} or ("move" in stats and not stats & {"attr", "ma"})
    return "Cyberpunk RED (it has DEX, WILL or MOVE)" if red and "ref" in stats else ""


def _take_fields(draft: SheetDraft, text: str) -> str:
    for derived in _DERIVED.findall(text):
        draft.note(derived)
    return cyberware.take_initiative(draft, _DERIVED.sub(" ", text))


def _finish(draft: SheetDraft) -> None:
    if "vehicle" in draft.sheet:
        weapons.finish_skills(draft)
        return
    _derive_body(draft)
    if draft.recall("move"):
        draft.guess("MOVE is MA")
        draft.give("stats", {"ma": draft.stats.get("ma", draft.stats.pop("move"))})
    cyberware.finish(draft)
    weapons.finish_skills(draft)
    armor.finish_armor(draft)


def _derive_body(draft: SheetDraft) -> None:
    """The rules work BTM and the save out from BODY."""
    btm, save = draft.stats.pop("btm", None), draft.stats.pop("save", None)
    draft.at = NO_ITEM
    draft.recall("btm" if save is None else "save")
    if "body" not in draft.stats:
        from_btm = next((min(span(bodies)[-1], 11) for bodies, modifier in tables.BTM.items() if modifier == btm), None)
        if not draft.give("stats", {"body": save or from_btm or _USUAL_BODY}):
            return
        source = "the save" if save else "the BTM" if from_btm else "the average, since none is given"
        draft.guess(f"BODY {draft.stats['body']:g}, from {source}")
    body = int(draft.stats["body"])
    if btm is not None and btm != (used := in_span(tables.BTM, body)):
        draft.puzzle(f"BTM -{btm:g}", f"BODY {body} gives {-used}, which is used")
    if save is not None and save != body:
        draft.puzzle(f"SAVE {save:g}", f"BODY {body} is used for saves")


IMPORTER = Importer(
    game=GAME,
    words=CYBERPUNK,
    skills=tuple(tables.SKILL_STATS),
    damage=weapons.DAMAGE,
    numbers=re.compile(rf"\dd\d|{armor.SP.pattern}", re.I),
    enough=_enough,
    edition=_edition,
    stat_label=str.upper,
    take_fields=_take_fields,
    split_weapon=weapons.split_weapon,
    read_weapon=weapons.read_weapon,
    read_armor=armor.read_armor,
    read_other=cyberware.read_cyberware,
    finish=_finish,
    exports=(foundry.read_actor, cybersmily.read_character),
)
