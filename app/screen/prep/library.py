"""Picking from the library, with a preview."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span, wrap
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.app.session.commands import parse, quote
from firefight.app.session.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant
from firefight.rules.schema.annotations import defaults
from firefight.rules.schema.documents import Document
from firefight.rules.schema.reader import read


def shelf_items(view: FightView, record: Any, then: Callable[[str], object]) -> list[Pick]:
    """An item for each entry on a kind of record's shelf."""
    library = view.session.library

    def preview(name: str, width: int) -> list[Row]:
        entry = {word: value for word, value in library(record.SHELF)[name].items() if word.casefold() != "count"}
        return [[Span(str(entry["name"]), "text bold")], *sheet_rows(read(record, entry, library), width)]

    def detail(entry: Document) -> str:
        return str(entry.get("notes") or entry.get("kind") or defaults(record).get("kind") or "")

    entries = library(record.SHELF)
    for notice in view.session.notices():
        view.stack.say(notice)
    return [
        Pick(str(entry["name"]), partial(then, str(entry["name"])), detail(entry), partial(preview, name))
        for name, entry in entries.items()
    ]


def drones_in_stock(view: FightView) -> list[str]:
    entries = view.session.library(view.game.sheet.SHELF).values()
    return [str(entry["name"]) for entry in entries if view.game.is_drone(entry)]


def pick_opponent(view: FightView) -> None:
    game = view.game

    def form(name: str, **given: str) -> None:
        view.stack.push(Form(view, view.verbs["add"], {"template": name, **given}, "count"))

    def driven(name: str, driver: Combatant) -> None:
        form(name, side=driver.side, numbers=f"driver={quote(driver.name)}")

    def add(name: str) -> None:
        people = [who for who in view.encounter.combatants if who.is_person and not who.dead]
        if not (people and name in drones_in_stock(view)):
            form(name)
            return
        people.sort(key=lambda who: who is not view.selected)
        drivers = [Pick(who.name, partial(driven, name, who), who.side) for who in people]
        nobody = Pick("Nobody", partial(form, name), "it is left to itself")
        view.stack.push(Picker(view.stack, f"Who drives the {name}?", [*drivers, nobody]))

    def make(sheet: Document) -> None:
        view.perform(adding([sheet]))
        view.stack.say(f"{sheet['name']} has ordinary numbers. {view.keymap.label('edit')} changes them.", "dim")

    def new(text: str) -> Pick:
        numbers = game.mook_example.split(maxsplit=2)[2]
        if "=" in text:
            about = [[Span("A mook from these numbers", "dim")]]
            return Pick(f"New: {text}", lambda: view.perform(parse(view.encounter, f"add {text}")), "", lambda _: about)
        sheet = {"name": text, **game.ordinary}

        def preview(width: int) -> list[Row]:
            more = wrap([Span(f"Or type numbers after the name, such as {numbers}", "dim")], width)
            return [[Span("An ordinary person", "text bold")], *sheet_rows(read(game.sheet, sheet), width), [], *more]

        return Pick(f"New: {text}", partial(make, sheet), preview=preview)

    items = shelf_items(view, game.sheet, add)
    view.stack.push(Picker(view.stack, "Add from the library, or type a new name", items, new))


def pick_system(view: FightView) -> None:
    def new(name: str) -> Pick:
        about = [[Span(view.verbs["system"].params[0].help, "dim")]]
        form = Form(view, view.verbs["system"], {"name": name})
        return Pick(f"New: {name}", partial(view.stack.push, form), preview=lambda width: about)

    items = shelf_items(
        view, game_of(view.encounter).system, lambda name: view.perform(Action("system", {"name": name}))
    )
    view.stack.push(Picker(view.stack, "Add a system, or type a new name", items, new))
