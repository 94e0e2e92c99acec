"""A whole sheet or system, spelled out from its fields."""

from firefight.app.screen.rows import Row, Span, wrap
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.systems import System
from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.documents import plain, summary
from firefight.rules.schema.relevance import relevance
from firefight.rules.schema.words import spoken


def sheet_rows(thing: object, width: int) -> list[Row]:
    """What the editor would offer, without the empty fields. Gear also shows the usual values of its short form."""
    rows: list[Row] = []
    data, whole = plain(thing), plain(thing, whole=True)
    if not isinstance(thing, Combatant | System):
        shown = relevance(type(thing), data, [*whole])
        data = {name: value for name, value in whole.items() if name in data or (value and shown[name] == "first")}
    for name, value in data.items():
        if shape(fields(type(thing))[name]).about and name != "name" and value != {}:
            several = isinstance(value, list) and isinstance(value[0], dict)
            for n, item in enumerate(value if several else [value]):
                label = Span(f"{'' if n else spoken(name):<10} ", "dim")
                rows += wrap([label, Span(summary(item))], width, 13)
    return rows
