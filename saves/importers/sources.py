"""Reads combatants for this fight from any text, or refuses and says what the text is instead."""

import re
from contextlib import suppress
from typing import NoReturn

from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema import limits
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import titled
from firefight.saves.importers.accepting import accept, corrected
from firefight.saves.importers.answers import asks_about, reworded
from firefight.saves.importers.blocks.reader import read_blocks
from firefight.saves.importers.exports.reader import is_json, read_exports
from firefight.saves.importers.findings import Blocks, Found, Offer, Reading, ReviewLine
from firefight.saves.importers.importer import Importer, importer_for, other_importers
from firefight.saves.importers.parts.filling import fill
from firefight.saves.importers.rosters.reader import read_roster
from firefight.saves.importers.text import excerpt, tidy

_MOST_REASONS = 10
_ENOUGH_TO_NAME_A_GAME = 200_000


def read_combatants(text: str, encounter: Encounter, shelves: Shelves) -> Reading:
    importer = _importer(encounter)
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"It is larger than {limits.FILE_BYTES // 1_000_000} MB. Paste only the stat blocks.")
    if "\0" in text:
        raise Refusal("It is not text. Copy the stat blocks, or save them as plain text.")
    if re.search(r"(?im)^ *\[\[ *combatants? *\]\]", text):
        raise Refusal("It is a prep file or a saved fight. Open it as a fight, or put it in your library folder.")
    text = tidy(text)
    if not text.strip():
        raise Refusal(f"It is empty. Give a stat block such as: {importer.words['example']}")
    blocks, left_out = _blocks(text, importer)
    found = tuple(accept(block, importer, encounter.settings, shelves) for block in blocks)
    # Another game's character is always refused, left out or doubted.
    odd = left_out or not found or any(one.refused or any(item.doubt for item in one.block) for one in found)
    foreign = _other_games(text, importer, shelves) if odd else []
    reading = Reading(
        found, (*(f"{excerpt(name, 40)} is not added: it is for {game}" for name, game in foreign), *left_out)
    )
    if not reading.combatants:
        editions = (importer.foreign(fill(block, importer, shelves)) for block in blocks)
        if other := next((game for _, game in foreign), "") or next(filter(None, editions), ""):
            title = rules_of(encounter).title
            raise Refusal(f"It is for {other}, and this fight is {title}. Convert it, or use it in its own game.")
        _refuse(reading, importer, json=is_json(text))
    return reading


def correct(found: Found, entry: ReviewLine, text: str, encounter: Encounter, shelves: Shelves) -> Found:
    """Read a combatant again, with one line of their review as the GM has typed it."""
    return accept(corrected(found.block, entry, tidy(text)), _importer(encounter), encounter.settings, shelves)


def answered(reading: Reading, offer: Offer, encounter: Encounter, shelves: Shelves) -> Reading:
    """Read everyone again whom an answer concerns."""
    importer = _importer(encounter)
    found = (
        accept(reworded(one.block, offer), importer, encounter.settings, shelves) if asks_about(one, offer) else one
        for one in reading.found
    )
    return reading._replace(found=tuple(found))


def choices(offer: Offer, encounter: Encounter, shelves: Shelves) -> list[str]:
    if offer.shelf == "skill":
        return [titled(skill) for skill in _importer(encounter).skills]
    return [entry["name"] for entry in shelves(offer.shelf).values()]


def _importer(encounter: Encounter) -> Importer:
    if importer := importer_for(game_of(encounter).name):
        return importer
    title = rules_of(encounter).title
    raise Refusal(f"{title} has no importer. Write the combatants in a prep file, or use the editor.")


def _blocks(text: str, importer: Importer) -> Blocks:
    if is_json(text):
        return read_exports(text, importer)
    return read_roster(text, importer) or read_blocks(text, importer)


def _refuse(reading: Reading, importer: Importer, *, json: bool) -> NoReturn:
    example = importer.words["example"]
    if reading.found:
        reasons = [_why_not(one) for one in reading.found[:_MOST_REASONS]]
        raise Refusal(f"Nothing in it can be added. A stat block is at least: {example}", reasons)
    if json:
        raise Refusal(
            f"It is JSON, but holds no {importer.game.title} character. Give a stat block such as: {example}",
            reading.left_out[:_MOST_REASONS],
        )
    raise Refusal(
        f"It holds no stat block. Give one such as: {example}",
        [f"Or give a roster whose header has a name, {importer.words['needs']}, with a row for each combatant."],
    )


def _why_not(one: Found) -> str:
    doubts = [text for entry in one.entries for verdict, text in entry.remarks if verdict == "Not understood"]
    return "; ".join((f"{excerpt(one.sheet['name'], 40)} is not added: {one.refused}", *doubts[:3]))


def _other_games(text: str, own: Importer, shelves: Shelves) -> list[tuple[str, str]]:
    foreign = []
    sample = text if is_json(text) else text[:_ENOUGH_TO_NAME_A_GAME]
    for importer in other_importers(own):
        with suppress(Refusal):
            drafts = (fill(block, importer, shelves) for block in _blocks(sample, importer).blocks)
            foreign += [
                (draft.name or "An unnamed block", importer.foreign(draft) or importer.game.title)
                for draft in drafts
                if importer.enough(draft.stats)
            ]
    return foreign
