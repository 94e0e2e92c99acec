"""What each item of a block is: a stat, a skill, a weapon, armor, or something to keep as a note."""

import re

from attrs import define

from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.words import key
from firefight.saves.importers.draft import NO_ITEM, SheetDraft
from firefight.saves.importers.findings import Block, Item
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts import cash, guns, known, machines
from firefight.saves.importers.parts.columns import SECRETS
from firefight.saves.importers.parts.labels import is_structural
from firefight.saves.importers.parts.names import read_count, read_name, read_side, thing_named
from firefight.saves.importers.parts.skills import read_skills, run_together, skills_in_brackets
from firefight.saves.importers.parts.stats import read_stat, stat_pattern
from firefight.saves.importers.text import affirmed, bare, is_nothing, masked
from firefight.saves.importers.vocabulary import WORDS

_MOST_ITEMS = 400
_LONGEST_ITEM = 1_000
_FIELD = re.compile(r"([^\W\d][\w /]{0,30}+): ?(.*)")
_TAKEN = re.compile(r"(?:(?P<stun>stun)|wounds?) taken:? ?(?P<boxes>\d{1,4})", re.I)
_PROSE = re.compile(rf"(?<![\w-])(?:(?=[a-z])|^)(?i:{WORDS.either('prose')})(?![\w-])")
_LISTS_OF_THINGS = ("gear", "cyberware", "weapons", "attacks", "spells", "powers")


def fill(block: Block, importer: Importer, shelves: Shelves) -> SheetDraft:
    filler = _Filler(importer, SheetDraft(importer.game.sheet, shelves))
    for filler.draft.at, item in enumerate(block[:_MOST_ITEMS]):
        filler.take(item)
    known.finish_library_gear(filler.draft)
    cash.finish_sums(filler.draft)
    filler.draft.at = NO_ITEM
    if block[_MOST_ITEMS:]:
        why = f"this and all after it, since a block is read for {_MOST_ITEMS} items"
        filler.draft.puzzle(block[_MOST_ITEMS].source, why)
    return filler.draft


@define
class _Filler:
    importer: Importer
    draft: SheetDraft
    _list_of: str = ""
    """The kind of the previous item, since a list with no label may continue."""
    _colons: bool | None = None
    """Whether the skills so far are written `Stealth: 4`."""
    _hedge: str = ""
    """The words by which this sentence only suggests a thing, or gives it to only some of a group."""

    def take(self, item: Item) -> None:
        draft, section, text = self.draft, item.section, item.text
        if item.given is not None:
            for part, value in item.given.items():
                draft.give(part, [*value] if isinstance(value, list) else value)
        elif section in ("name", "handle"):
            self._name(item)
        elif section == "notes":
            self._note(item)
        elif section == "other":
            pass
        elif section == "owned":
            self._owned_item(Item("cyberware", text))
        elif len(item.source) > _LONGEST_ITEM:
            draft.puzzle(item.source)
        elif section in ("count", "side"):
            (read_count if section == "count" else read_side)(draft, text)
        elif section == "vehicle":
            machines.read_vehicle(draft, self.importer, text)
        elif section == "stats" and (stat := self.importer.stat(item.name)):
            read_stat(draft, self.importer, stat, text)
        elif section in ("weapons", "attacks") and item.name and text:
            self.importer.read_weapon(draft, item)
        elif not is_nothing(item.source.rpartition(":")[2]):
            self._read(item._replace(name="", text=item.source))
        if item.guess:
            draft.guess(item.guess)
        if item.doubt:
            draft.doubt(item.doubt)

    def _name(self, item: Item) -> None:
        """Read the name without the role and skill that follow it: `Rook, Solo (Combat Sense 6)` is Rook."""
        text = item.text[:_LONGEST_ITEM]
        name = skills_in_brackets(self.draft, self.importer, text)
        role = re.search(rf"(?i)(?:, | - | [(\[])({self.importer.words.either('roles')})[)\]]?$", name)
        if role and self.draft.skills:
            self.draft.note(role[1])
            name = name[: role.start()]
        read_name(self.draft, name, may_count=item.section == "name")

    def _note(self, item: Item) -> None:
        if not is_nothing(item.text):
            self.draft.note(item.text)
        guns.says_all_are_smart(self.draft, item.text[:_LONGEST_ITEM])

    def _owned_item(self, item: Item) -> None:
        """Read an item, but not as a weapon or armor: its program lists those separately, so they would count twice."""
        self.importer.read_other(self.draft, item)
        known.read_known(self.draft, self.importer, item)
        self._note(item)

    def _read(self, item: Item) -> None:
        draft, importer, text = self.draft, self.importer, item.text
        goes_on, self._list_of = "" if item.fresh and self._list_of != "deck" else self._list_of, ""
        section = "stats" if item.section == "skills" and self._is_out_of_place(item) else item.section
        suggested = WORDS.pattern("suggested").search(masked(text))
        self._hedge = suggested[0] if suggested else "" if item.fresh else self._hedge
        if not self._hedge and cash.read_sum(draft, text, section):
            return
        if machines.read_deck(draft, importer, text, section, goes_on=goes_on == "deck"):
            self._list_of = "deck" if section not in ("deck", "programs") else ""
            return
        if section == "pools" and not importer.numbers.search(text):
            text = re.sub(r"^([A-Za-z]++)(?! [Pp]ool)", r"\1 Pool", text)
        if section not in _LISTS_OF_THINGS or _FIELD.match(masked(text)):
            text = importer.take_fields(draft, text).strip(" ,/")
        if (
            not any(map(str.isalnum, text))
            or (section in ("stats", "unknown") and is_structural(text) and "(" not in text)
            or self._labelled_field(text, section)
            or ((item.fresh or section == "stats") and self._stat(text, section))
        ):
            return
        item = Item(section, text, item.fresh)
        if section in ("stats", "skills") and len(parts := run_together(importer, text)) > 1:
            for part in parts:
                self._read(Item(section, part))
            return
        if section == "skills":
            if not (self._weapon_or_armor(item) or self._skills(item, in_a_list=True)):
                draft.puzzle(text, "no skill and rating")
        else:
            self._thing(item, among_skills=goes_on == "skills")

    def _thing(self, item: Item, *, among_skills: bool) -> None:
        draft, importer, text = self.draft, self.importer, item.text
        aside = WORDS.pattern("suggested_in_brackets").search(text)
        said, hedge = len(draft.remarks), self._hedge or (aside[0] if aside else "")
        had = item._replace(text=affirmed(text))
        smart = not hedge and guns.says_all_are_smart(draft, had.text)
        if not hedge and (importer.read_other(draft, had) or known.read_known(draft, importer, had)):
            return
        # A gun that some of them carry is worth having on the sheet, but nothing else is.
        off = hedge and (WORDS.pattern("mere_ideas").search(hedge) or not importer.split_weapon(text))
        if (not off and self._weapon_or_armor(item)) or self._skills(item, in_a_list=among_skills):
            if hedge and not any(one.text.startswith("all of them") for one in draft.remarks[said:]):
                draft.guess(f"all of them have it, though the text says {hedge!r}")
        elif hedge and (item.section != "stats" or importer.numbers.search(text)):
            draft.note(text)
            draft.puzzle(text, f"it is only a note, since the text says {hedge!r}")
        elif smart:
            draft.note(text)
        else:
            known.read_unrated(draft, importer, item, understood=len(draft.remarks) > said)

    def _is_out_of_place(self, item: Item) -> bool:
        """After `Skills: Stealth 4`, a line `Reputation: 3` is no skill."""
        colon = item.text.partition(":")[2].strip()[:1].isdigit()
        stray = colon and item.fresh and self._colons is False
        self._colons = self._colons or (colon and not stray)
        return stray

    def _labelled_field(self, text: str, section: str) -> bool:
        draft, field = self.draft, _FIELD.fullmatch(text)
        label, value = (field[1].strip(), field[2]) if field else ("", text)
        if taken := _TAKEN.fullmatch(text):
            draft.give("stun" if taken["stun"] else "wounds", int(taken["boxes"]))
        elif key(label) in ("name", "handle", "character") and not draft.name:
            read_name(draft, value)
            draft.told(f"the name {draft.name}")
        elif WORDS.pattern("counts").fullmatch(label):
            read_count(draft, value)
        elif (secret := WORDS.named("columns", key(label))) in SECRETS and WORDS.pattern("yes").fullmatch(value):
            draft.give(secret, True)
        elif key(label) == "side":
            read_side(draft, value)
        elif WORDS.pattern("particulars").fullmatch(label) or (section == "stats" and self._is_a_role(text)):
            rest = skills_in_brackets(draft, self.importer, text)
            rated = re.fullmatch(r"([A-Za-z ]+?) \(?\+?(\d{1,2})\)?", value)
            if rated and (ability := self.importer.words.named("abilities", rated[1])):
                draft.give("skills", {ability: int(rated[2])})
                draft.guess(f"the {rated[2]} after the role is its special ability")
            known.read_known(draft, self.importer, Item("particulars", rest))
            if key(label) == "totem":
                draft.doubt("a totem's dice are not read. Give them in the editor")
            if value not in draft.name:
                draft.note(rest)
        else:
            return False
        return True

    def _is_a_role(self, text: str) -> bool:
        """A role looks like `Solo (Combat Sense 6)` or `Ork street samurai`."""
        importer, role = self.importer, re.split(r"[(·/]| - ", text.strip("*_ ").removeprefix("("))[0].strip(") ")
        gear = importer.numbers.search(text) or importer.weapon_words.search(text) or re.search(r"\d", role)
        return bool(importer.words.pattern("roles").match(role)) and len(role.split()) < 5 and not gear

    def _stat(self, text: str, section: str) -> bool:
        pattern = stat_pattern(self.importer)
        if not pattern.match(text) or pattern.sub("", text).strip(" ,/") or section in ("skills", "armor", "spells"):
            return False
        for match in pattern.finditer(text):
            if stat := self.importer.stat(match["word"]):
                read_stat(self.draft, self.importer, stat, match["value"] or "")
        return True

    def _weapon_or_armor(self, item: Item) -> bool:
        draft, importer, text = self.draft, self.importer, item.text
        if item.section in ("spells", "programs"):
            return False
        weapon = importer.split_weapon(text)
        if not weapon:
            return importer.read_armor(draft, text, item.section == "armor")
        said, name = len(draft.remarks), thing_named(draft, weapon[0])
        prose = _PROSE.search(masked(name))
        # The dice after an implant are as often its Humanity cost, and those in a sentence are some other roll.
        unlikely: object = item.section in ("cyberware", "powers") or (prose and masked(text).find("(") < 0)
        if item.section not in ("weapons", "attacks"):  # as in `10M rope`, or `Allergy: sun (takes 6M)`
            unlikely = unlikely or text.startswith(weapon[1]) or (":" in name and _PROSE.search(weapon[1]))
        if len(name.split()) > 9 or (unlikely and not importer.weapon_words.search(name)):
            del draft.remarks[said:]
            draft.puzzle(text, "it has damage or dice, but does not look like a weapon")
        else:
            importer.read_weapon(draft, self._without_label(Item(item.section, weapon[1], name=bare(name))))
        return True

    def _without_label(self, weapon: Item) -> Item:
        """`In the van: Marrow Carbine` is the Marrow Carbine, but `Grenade: Offensive` is one name."""
        label, _, name = weapon.name.rpartition(": ")
        if not label or (self.importer.words.first("weapons", label) and " " not in name):
            return weapon
        return weapon._replace(name=name, text=f"{weapon.text}; {label}")

    def _skills(self, item: Item, *, in_a_list: bool) -> bool:
        words, listed = self.importer.words, item.section == "skills"
        if not listed and (item.section not in ("stats", "armor") or words.pattern("implants").search(item.text)):
            return False
        any_name = listed or (in_a_list and not self.importer.weapon_words.search(item.text))
        if read_skills(self.draft, self.importer, item.text, any_name=any_name):
            self._list_of = "skills"
        return self._list_of == "skills"
