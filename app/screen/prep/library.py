"""Picking from the library, with a preview."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firefight.app.screen.dialogs.picker import Item, Picker
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.rules.engine.action import Action
from firefight.rules.engine.rule_set import game_of
from firefight.rules.schema.reader import read


def shelf_items(table: FightView, record: Any, then: Callable[[str], object]) -> list[Item]:
    """An item for each entry on a kind of record's shelf."""
    library = table.session.library

    def preview(name: str, width: int) -> list[Row]:
        entry = {word: value for word, value in library(record.SHELF)[name].items() if word.casefold() != "count"}
        return [[Span(str(entry["name"]), "text bold")], *sheet_rows(read(record, entry, library), width)]

    entries = library(record.SHELF)
    for notice in table.session.notices():
        table.stack.say(notice)
    return [
        Item(str(entry["name"]), partial(then, str(entry["name"])), str(entry.get("notes", "")), partial(preview, name))
        for name, entry in entries.items()
    ]


def pick_opponent(table: FightView) -> None:
    game = game_of(table.encounter)

    def add(name: str, at: str = "count") -> None:
        table.stack.push(Form(table, table.verbs["add"], {"template": name}, at))

    def mook(name: str) -> Item:
        example = [[Span("A mook from a few numbers, such as", "dim")], [Span(game.mook_example.split(maxsplit=2)[2])]]
        return Item(f"New: {name}", partial(add, name, "numbers"), preview=lambda width: example)

    table.stack.push(
        Picker(table.stack, "Add from the library, or type a new name", shelf_items(table, game.sheet, add), mook)
    )


def pick_system(table: FightView) -> None:
    def new(name: str) -> Item:
        about = [[Span(table.verbs["system"].params[0].help, "dim")]]
        form = Form(table, table.verbs["system"], {"name": name})
        return Item(f"New: {name}", partial(table.stack.push, form), preview=lambda width: about)

    items = shelf_items(
        table, game_of(table.encounter).system, lambda name: table.perform(Action("system", {"name": name}))
    )
    table.stack.push(Picker(table.stack, "Add a system, or type a new name", items, new))
