"""The GM's answers in a review: what a name that was not understood is to be taken for."""

import re
from collections.abc import Mapping

from firefight.rules.schema.documents import Document, Shelves
from firefight.rules.schema.words import key
from firefight.saves.importers.findings import Block, Found, Offer


class Answers:
    """The library, with the gear that the GM has explained laid over it."""

    def __init__(self, shelves: Shelves) -> None:
        self._shelves = shelves
        self.given: dict[str, dict[str, Document]] = {}

    def __call__(self, shelf: str) -> Mapping[str, Document]:
        return {**self._shelves(shelf), **self.given.get(shelf, {})}

    def give(self, offer: Offer, entry: Document) -> None:
        """What belongs to one owner's copy, such as spare clips, is left off."""
        general = {field: value for field, value in entry.items() if field not in ("clips", "loaded", "wear")}
        self.given.setdefault(offer.shelf, {})[key(offer.name)] = general | {"name": offer.name}

    def agree(self, offer: Offer) -> None:
        if offer.shelf != "skill":
            self.give(offer, self(offer.shelf)[key(offer.choice)])

    def learn(self, offer: Offer, corrected: Found) -> bool:
        """Keep the numbers that the GM has typed for a name. Return whether there were any."""
        gear = corrected.sheet.get({"weapon": "weapons"}.get(offer.shelf, offer.shelf), ())
        entry = next((one for one in gear if key(one.get("name", "")) == key(offer.name)), None)
        if entry:
            self.give(offer, entry)
        return bool(entry)


def asks_about(found: Found, offer: Offer) -> bool:
    offers = (one for entry in found.entries for one in entry.offers)
    return any((one.shelf, key(one.name)) == (offer.shelf, key(offer.name)) for one in offers)


def reworded(block: Block, offer: Offer) -> Block:
    """A skill is renamed in the text, since the library has no shelf for skills."""
    name = re.compile(rf"(?<!\w){re.escape(offer.name)}(?![A-Za-z]| [A-Za-z])", re.I)
    return tuple(
        item._replace(name=name.sub(offer.choice, item.name), text=name.sub(offer.choice, item.text))
        if offer.shelf == "skill" and item.section in ("skills", "stats")
        else item
        for item in block
    )
