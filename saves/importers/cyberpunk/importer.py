"""What the shared readers need to know about Cyberpunk 2020."""

import re
from collections.abc import Collection, Iterator

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.game import GAME
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import counted
from firefight.saves.importers.cyberpunk import armor, cybersmily, initiative, weapons
from firefight.saves.importers.findings import Draft, Drafts
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import words

_OTHER_SPELLINGS = (
    *("intelligence", "reflex", "reflexes", "technical", "cl", "attractiveness", "att", "lk", "movement", "bod"),
    *("bt", "body_type", "empathy"),
)
_SPELLINGS = {
    **{word: stat for word in (*tables.STATS, *_OTHER_SPELLINGS) if (stat := tables.stat_name(word))},
    **{"tec": "tech", "atr": "attr", "btm": "btm", "save": "save"},
    **{"technical_ability": "tech", "movement_allowance": "ma"},
    **{"dex": "dex", "dexterity": "dex", "will": "will", "willpower": "will", "move": "move"},
}
_DERIVED = re.compile(
    r"\b(?:run|leap|lift|carry|hum(?:anity)?|rep(?:utation)?|(?:stun |death )?save)"
    r" ?[:=]? ?\[?-?\d[\d./]{0,8}+ ?(?:m|kg)?\b\]?"
    r"|\b(?:damage|dam|dmg)\.? (?:bonus|mod(?:ifier)?) ?:? ?(?:/? ?[-+]?\d{1,2}+(?: ?\([\w ]{1,20}+\))?+){1,4}+",
    re.I,
)
_USUAL_BODY = 6


class CyberpunkImporter(Importer):
    game = GAME
    example = "Ganger (REF 7, BODY 6) Skills: Handgun 4"
    needs = "REF and BODY"
    spellings = _SPELLINGS
    skills = tuple(tables.SKILL_STATS)
    slash_boosts = True
    brackets_boost_skills = False
    roles = words(
        *("solo", "rocker(?:boy|girl)?", "netrunner", "media", "nomad", "fixer", "cop", "corp(?:orate)?", "techie"),
        r"med ?tech(?:ie)?",
    )
    weapon_words = weapons.WEAPON_WORDS
    armor_words = armor.ARMOR_WORDS
    implant_words = re.compile(
        r"cyber(?! ?tech)|ware\b|kerenzikov|sandevistan|processor|implant|\bplugs|\blace\b", re.I
    )
    numbers = re.compile(rf"\dd\d|{armor.SP.pattern}", re.I)

    def edition(self, draft: Draft) -> str:
        stats = draft.stats.keys()
        red = stats & {"dex", "will"} or ("move" in stats and not stats & {"attr", "ma"})
        return "Cyberpunk RED (it has DEX, WILL or MOVE)" if red and "ref" in stats else ""

    def enough(self, stats: Collection[str]) -> bool:
        return "ref" in stats and ("body" in stats or "btm" in stats or len(stats) > 2)

    def stat_label(self, stat: str) -> str:
        return stat.upper()

    def take_fields(self, draft: Draft, item: str) -> str:
        if match := initiative.INITIATIVE.search(item):
            draft.hints["initiative"] = int(match[1].replace(" ", ""))
            item = item.replace(match[0], " ", 1)
        draft.notes += _DERIVED.findall(item)
        return _DERIVED.sub(" ", item)

    def split_weapon(self, item: str) -> tuple[str, str] | None:
        return weapons.split_weapon(item)

    def read_weapon(self, draft: Draft, name: str, details: str) -> None:
        weapons.read_weapon(draft, name, details)

    def read_armor(self, draft: Draft, item: str, *, listed_as_armor: bool) -> bool:
        return armor.read_armor(draft, item, listed_as_armor=listed_as_armor)

    def read_other(self, draft: Draft, section: str, item: str) -> bool:
        initiative.note_speedware(draft, item)
        if limb := re.search(r"\b(left|right) cyber ?(arm|leg)\b", item, re.I):
            draft.fields.setdefault("cyberlimbs", {})[f"{limb[1]} {limb[2]}".casefold()] = 0
        return False

    def read_json(self, entries: list[Document]) -> Drafts:
        return cybersmily.read_characters(entries, self)

    def finish(self, draft: Draft) -> None:
        _settle_body(draft)
        if "move" in draft.stats:
            draft.guess("MOVE is MA")
            draft.stats.setdefault("ma", draft.stats.pop("move"))
        initiative.settle_initiative(draft)
        weapons.settle_skills(draft)
        armor.settle_armor(draft)

    def describe(self, sheet: Sheet) -> Iterator[str]:
        for weapon in sheet.weapons:
            parts = (
                *(weapon.damage, tables.skill_label(weapon.skill), weapon.accuracy and f"WA {weapon.accuracy:+}"),
                *(weapon.shots and counted(weapon.shots, "shot"), weapon.rof and f"ROF {weapon.rof}"),
                *(weapon.range and f"{weapon.range}m", weapon.ammo != "standard" and weapon.ammo.upper()),
                *(weapon.area and "area", weapon.notes and f"note: {weapon.notes}"),
            )
            yield f"{weapon.name}: {', '.join(str(part) for part in parts if part)}"
        for piece in sheet.armor:
            extras = (f", EV {piece.ev}" if piece.ev else "") + ", hard" * piece.hard + ", worn down" * bool(piece.wear)
            yield f"{piece.name}: SP {piece.sp} on {', '.join(piece.covers)}{extras}"
        others = (
            *(
                sheet.initiative_bonus and f"initiative {sheet.initiative_bonus:+}",
                sheet.wounds and f"{sheet.wounds} wounds",
            ),
            *(f"cybernetic {limb}" for limb in sheet.cyberlimbs),
        )
        if any(others):
            yield ", ".join(str(other) for other in others if other)


def _settle_body(draft: Draft) -> None:
    """The rules work BTM and the save out from BODY."""
    btm, save = draft.stats.pop("btm", None), draft.stats.pop("save", None)
    if "body" not in draft.stats:
        from_btm = next((min(most, 11) for most, modifier in tables.BTM if modifier == btm), None)
        draft.stats["body"] = save or from_btm or _USUAL_BODY
        source = "the save" if save else "the BTM" if from_btm else "the average, since none is given"
        draft.guess(f"BODY {draft.stats['body']:g}, from {source}")
    body = int(draft.stats["body"])
    if btm is not None and btm != (used := tables.look_up(tables.BTM, body)):
        draft.puzzle(f"BTM -{btm:g}", f"BODY {body} gives {-used}, which is used")
    if save is not None and save != body:
        draft.puzzle(f"SAVE {save:g}", f"BODY {body} is used for saves")
