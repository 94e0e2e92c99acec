"""What each item of a block is: a stat, a skill, a weapon, armor, or something to keep as a note."""

import re
from collections.abc import Iterable
from itertools import islice

from attrs import define

from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.words import key, listed
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.labels import is_structural
from firefight.saves.importers.names import read_count, read_name
from firefight.saves.importers.sections import Item
from firefight.saves.importers.skills import read_skills, run_together
from firefight.saves.importers.stats import read_stat, stat_pattern
from firefight.saves.importers.text import bare, is_nothing, masked, words

_MOST_ITEMS = 400
_LONGEST_ITEM = 1_000
_FIELD = re.compile(r"([^\W\d][\w /]{0,30}+): ?(.*)")
_PARTICULARS = words(
    *("role", "class", "archetype", "metatype", "race", "sex", "gender", "age", "height", "weight", "hair", "eye"),
    *("skin", "street name", "real name", "alias", "handle", "name", "lifestyle", "nuyen", "money", "cash", "concept"),
)
_ACCESSORY = words(
    *("clip", "magazine", "mag", "ammo", "ammunition", "round", "holster", "sight", "link", "permit", "licen[cs]e"),
    *("kit", "case", "sling", "mount"),
)
_CREW = ("crew", "pc", "pcs", "player", "players", "party")


@define
class Filler:
    importer: Importer
    shelves: Shelves
    draft: Draft
    _after_skill: bool = False

    def fill(self, items: Iterable[Item]) -> None:
        passed_over = []
        worth_reading = (item for item in items if item.text)
        for item in islice(worth_reading, _MOST_ITEMS):
            if item.section == "other":
                passed_over.append(item.heading.split("(")[0].strip()[:40])
            elif item.section == "notes":
                self.draft.notes += [item.text] * (not is_nothing(item.text))
                if self.importer.numbers.search(item.text[:_LONGEST_ITEM]):
                    self.draft.puzzle(item.text, "kept as a note, so its numbers are not used")
            elif len(item.text) > _LONGEST_ITEM:
                self.draft.puzzle(item.text)
            elif not is_nothing(item.text.rpartition(":")[2]):
                self._read(item)
        if passed_over:
            self.draft.not_understood.append(f"the parts headed {listed(dict.fromkeys(passed_over))}")
        if rest := next(worth_reading, None):
            self.draft.puzzle(rest.text, f"this and all after it, since a block is read for {_MOST_ITEMS} items")

    def _read(self, item: Item) -> None:
        draft, importer, section, text = self.draft, self.importer, item.section, item.text
        in_a_list_of_skills, self._after_skill = self._after_skill and not item.fresh, False
        if section == "pools":
            text = re.sub(r"^([A-Za-z]++)(?! [Pp]ool)", r"\1 Pool", text) if not importer.numbers.search(text) else text
        if section not in ("gear", "cyberware", "weapons", "spells") or _FIELD.match(masked(text)):
            text = importer.take_fields(draft, text).strip(" ,/")
        if (
            not any(map(str.isalnum, text))
            or (section == "stats" and is_structural(text) and "(" not in text)
            or self._particular(text)
            or ((item.fresh or section == "stats") and self._stat(text, section))
        ):
            return
        if section == "spells" and importer.read_other(draft, section, text):
            return
        if section in ("stats", "skills") and len(parts := run_together(importer, text)) > 1:
            for part in parts:
                self._read(Item(section, part))
            return
        if section != "spells" and self._weapon_or_armor(text, section):
            return
        implant = importer.implant_words.search(text) and section != "skills"
        if section in ("stats", "skills", "armor", "pools") and not implant:
            any_name = section == "skills" or (in_a_list_of_skills and not importer.weapon_words.search(text))
            if read_skills(draft, importer, text, any_name=any_name):
                self._after_skill = True
                return
        if section == "skills":
            draft.puzzle(text, "no skill and rating")
        elif not importer.read_other(draft, section, text):
            self._unrated(text, "cyberware" if implant and section == "stats" else section)

    def _particular(self, text: str) -> bool:
        field = _FIELD.fullmatch(text)
        if not field:
            self.draft.notes += [text] * (is_role := bool(self.importer.roles.fullmatch(text.strip("() "))))
            return is_role
        label, value = key(field[1]), field[2]
        if label in ("name", "handle", "character") and not self.draft.name:
            read_name(self.draft, value)
        elif label in ("count", "number", "quantity"):
            read_count(self.draft, value)
        elif label == "side":
            read_side(self.draft, value)
        elif _PARTICULARS.fullmatch(field[1].strip()):
            self.draft.notes += [text] * (value not in self.draft.name)
        else:
            return False
        return True

    def _stat(self, text: str, section: str) -> bool:
        """Stats that stand apart from the others."""
        pattern = stat_pattern(self.importer)
        if not pattern.match(text) or pattern.sub("", text).strip(" ,/") or section in ("skills", "armor", "spells"):
            return False
        for match in pattern.finditer(text):
            if stat := self.importer.stat(match["word"]):
                read_stat(self.draft, self.importer, stat, match["value"] or "")
        return True

    def _weapon_or_armor(self, text: str, section: str) -> bool:
        weapon = self.importer.split_weapon(text)
        if not weapon:
            return self.importer.read_armor(self.draft, text, listed_as_armor=section == "armor")
        # The dice after an implant are as often its Humanity cost.
        if len(weapon[0].split()) > 9 or (section == "cyberware" and not self.importer.weapon_words.search(text)):
            self.draft.puzzle(text, "it has damage or dice, but does not look like a weapon")
        else:
            self.importer.read_weapon(self.draft, *weapon)
        return True

    def _unrated(self, text: str, section: str) -> None:
        """Gear with no numbers that the rules read."""
        name = bare(masked(text).partition("(")[0].split(" with ")[0].split(" w/")[0])
        gear = section != "spells" and len(name.split()) <= 6 and not _ACCESSORY.search(name)
        armor = gear and (section == "armor" or self.importer.armor_words.search(name))
        weapon = gear and (section == "weapons" or self.importer.weapon_words.search(name))
        if (weapon and self._from_library("weapon", name)) or (armor and self._from_library("armor", name)):
            return
        if weapon or armor:
            self.draft.puzzle(text, f"no {'damage' if weapon else 'armor rating'} is given, so it is only a note")
        elif section in ("stats", "pools", "armor", "weapons") and not _ACCESSORY.search(name):
            self.draft.puzzle(text)
            return
        self.draft.notes.append(text)

    def _from_library(self, shelf: str, name: str) -> bool:
        """`Combat knife` is the library's Knife."""
        parts, entries = key(name).split("_"), self.shelves(shelf)
        entry = next((entries[end] for n in range(len(parts)) if (end := "_".join(parts[n:])) in entries), None)
        if entry is None:
            return False
        self.draft.hints.setdefault(f"library {shelf}", []).append({**entry, "name": name, "from": entry["name"]})
        return True

    def finish(self) -> None:
        """Library gear comes last, and its armor only for those who have none with a rating."""
        draft = self.draft
        for shelf, owned in (("weapon", draft.weapons), ("armor", draft.armor)):
            rated = shelf == "armor" and bool(owned)
            for entry in draft.hints.pop(f"library {shelf}", ()):
                source = entry.pop("from")
                if rated:
                    draft.notes.append(entry["name"])
                    draft.puzzle(entry["name"], "no armor rating is given, so it is only a note")
                elif key(entry["name"]) not in [key(piece["name"]) for piece in owned]:
                    owned.append(entry)
                    draft.guess(f"{entry['name']} has no numbers, so it has those of the library's {source}")


def read_side(draft: Draft, text: str) -> None:
    draft.fields["side"] = "crew" if key(text) in _CREW else text
    if key(text) in _CREW[1:]:
        draft.guess(f'the side "{text}" is the crew')
