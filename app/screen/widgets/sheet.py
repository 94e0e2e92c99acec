"""A whole sheet or system, spelled out from its fields."""

from firefight.app.screen.rows import Row, Span, wrap
from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.documents import plain, summary
from firefight.rules.schema.words import spoken


def sheet_rows(thing: object, width: int) -> list[Row]:
    """What the editor would offer, without the empty fields."""
    rows: list[Row] = []
    for name, value in plain(thing).items():
        if shape(fields(type(thing))[name]).about and name != "name" and value != {}:
            several = isinstance(value, list) and isinstance(value[0], dict)
            for n, item in enumerate(value if several else [value]):
                label = Span(f"{'' if n else spoken(name):<10} ", "dim")
                rows += wrap([label, Span(summary(item))], width, 13)
    return rows
