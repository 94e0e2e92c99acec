"""Any text to combatants for this fight, or a refusal that says what the text is instead."""

import re
from contextlib import suppress

from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema import limits
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.accepting import accept
from firefight.saves.importers.blocks import read_blocks
from firefight.saves.importers.documents import is_json, json_entries
from firefight.saves.importers.findings import Draft, Drafts, Found, Reading
from firefight.saves.importers.importer import Importer, importer_for, other_importers
from firefight.saves.importers.roster import read_roster
from firefight.saves.importers.text import excerpt, tidy

_MOST_REASONS = 10
_ENOUGH_TO_NAME_A_GAME = 200_000


def read_combatants(text: str, encounter: Encounter, shelves: Shelves) -> Reading:
    title, importer = rules_of(encounter).title, importer_for(game_of(encounter).name)
    if importer is None:
        raise Refusal(f"{title} has no importer. Write the combatants in a prep file, or use the editor.")
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"It is larger than {limits.FILE_BYTES // 1_000_000} MB. Paste only the stat blocks.")
    if "\0" in text:
        raise Refusal("It is not text. Copy the stat blocks, or save them as plain text.")
    if re.search(r"(?im)^ *\[\[ *combatants? *\]\]", text):
        raise Refusal("It is a prep file or a saved fight. Open it as a fight, or put it in your library folder.")
    text = tidy(text)
    if not text.strip():
        raise Refusal(f"It is empty. Give a stat block such as: {importer.example}")
    drafts, left_out = _drafts(text, importer, shelves)
    found: list[Found] = []
    refused: list[str] = []
    for draft in drafts:
        try:
            if edition := importer.foreign(draft):
                raise Refusal(f"it is for {edition}")
            found.append(accept(draft, importer, encounter.settings))
        except Refusal as refusal:
            refused.append("; ".join((f"{_called(draft)} is not added: {refusal.cause}", *refusal.details[:3])))
    strangers = _other_games(text, importer, shelves)
    if found:
        refused += (f"{_called(draft)} is not added: it is for {game}" for draft, game in strangers)
        return Reading(tuple(found), (*refused, *left_out))
    if other := next((game for _, game in strangers), "") or next(filter(None, map(importer.foreign, drafts)), ""):
        raise Refusal(f"It is for {other}, and this fight is {title}. Convert it, or use it in its own game.")
    if refused:
        raise Refusal(
            f"Nothing in it can be added. A stat block is at least: {importer.example}", refused[:_MOST_REASONS]
        )
    if is_json(text):
        raise Refusal(f"It is JSON, but holds no {title} character. Give a stat block such as: {importer.example}")
    raise Refusal(
        f"It holds no stat block. Give one such as: {importer.example}",
        [f"Or give a roster whose header has a name, {importer.needs}, with a row for each combatant."],
    )


def _called(draft: Draft) -> str:
    return excerpt(draft.name, 40) if draft.name else "An unnamed block"


def _drafts(text: str, importer: Importer, shelves: Shelves) -> Drafts:
    if is_json(text):
        return importer.read_json(json_entries(text))
    return read_roster(text, importer, shelves) or read_blocks(text, importer, shelves)


def _other_games(text: str, own: Importer, shelves: Shelves) -> list[tuple[Draft, str]]:
    """The blocks that another game's importer reads, each with the name of its game or edition."""
    strangers = []
    sample = text if is_json(text) else text[:_ENOUGH_TO_NAME_A_GAME]
    for importer in other_importers(own):
        with suppress(Refusal):
            whole = [draft for draft in _drafts(sample, importer, shelves).drafts if importer.enough(draft.stats)]
            strangers += [(draft, importer.foreign(draft) or importer.game.title) for draft in whole]
    return strangers
