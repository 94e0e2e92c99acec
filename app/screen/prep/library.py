"""Picking from the library, with a preview."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.rules.engine.action import Action
from firefight.rules.engine.rule_set import game_of
from firefight.rules.schema.reader import read


def shelf_items(view: FightView, record: Any, then: Callable[[str], object]) -> list[Pick]:
    """An item for each entry on a kind of record's shelf."""
    library = view.session.library

    def preview(name: str, width: int) -> list[Row]:
        entry = {word: value for word, value in library(record.SHELF)[name].items() if word.casefold() != "count"}
        return [[Span(str(entry["name"]), "text bold")], *sheet_rows(read(record, entry, library), width)]

    entries = library(record.SHELF)
    for notice in view.session.notices():
        view.stack.say(notice)
    return [
        Pick(str(entry["name"]), partial(then, str(entry["name"])), str(entry.get("notes", "")), partial(preview, name))
        for name, entry in entries.items()
    ]


def pick_opponent(view: FightView) -> None:
    game = game_of(view.encounter)

    def add(name: str, at: str = "count") -> None:
        view.stack.push(Form(view, view.verbs["add"], {"template": name}, at))

    def mook(name: str) -> Pick:
        example = [[Span("A mook from a few numbers, such as", "dim")], [Span(game.mook_example.split(maxsplit=2)[2])]]
        return Pick(f"New: {name}", partial(add, name, "numbers"), preview=lambda width: example)

    view.stack.push(
        Picker(view.stack, "Add from the library, or type a new name", shelf_items(view, game.sheet, add), mook)
    )


def pick_system(view: FightView) -> None:
    def new(name: str) -> Pick:
        about = [[Span(view.verbs["system"].params[0].help, "dim")]]
        form = Form(view, view.verbs["system"], {"name": name})
        return Pick(f"New: {name}", partial(view.stack.push, form), preview=lambda width: about)

    items = shelf_items(
        view, game_of(view.encounter).system, lambda name: view.perform(Action("system", {"name": name}))
    )
    view.stack.push(Picker(view.stack, "Add a system, or type a new name", items, new))
