"""What the editor can be opened on, and how each edit becomes a step."""

from functools import partial

from attrs import evolve

from firefight.app.screen.dialogs.picker import Item, Picker
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep.editor import Editor
from firefight.app.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.engine.consistency import checked, missing_reserves, warnings
from firefight.rules.engine.loading import read_system
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.systems import System
from firefight.rules.schema.annotations import Name
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader, read
from firefight.saves.merging import transplanted


def choose(table: FightView) -> None:
    table.fight.must_be_writer()
    everyone = sorted(table.encounter.combatants, key=lambda who: who is not table.selected)
    people = [Item(who.name, partial(edit_combatant, table, who), who.side) for who in everyone if not who.ice]
    items = [
        *people[:1],
        Item("New combatant", partial(new_combatant, table, {}), "an opponent, from nothing"),
        Item("New crew member", partial(new_combatant, table, {"side": "crew"}), "a player's character"),
        Item("New system", partial(new_system, table), "with an event table of your own"),
        Item("Settings", partial(edit_settings, table), "who rolls, and the house rules"),
        Item("Rename the fight", partial(rename, table), table.encounter.name),
        Item("Export as prep", partial(table.start, "export"), "a file to start other fights from"),
        *people[1:],
        *(Item(system.name, partial(edit_system, table, system), "system") for system in table.encounter.systems),
    ]
    table.stack.push(Picker(table.stack, "Edit", items))


def _record(table: FightView, opened: Encounter, edited: Encounter, what: str) -> None:
    """The file may have been edited while the editor was open, so only what changed here is saved."""
    before = table.encounter
    edited = transplanted(opened, checked(edited), before)
    if edited != before:
        table.settle(before, table.session.edit(edited, f"Edited {what}"))
    for warning in sorted(set(warnings(edited)) - set(warnings(before))):
        table.stack.say(warning)


def edit_combatant(table: FightView, who: Combatant) -> None:
    opened = table.encounter
    game = game_of(table.encounter)

    def save(data: Document) -> None:
        sheet = read(game.sheet, data)
        if not sheet.ice and (problem := next(game.problems(sheet, opened.settings), None)):
            raise Refusal(problem)
        sheet = game.mark(sheet, 0, 0) if sheet.wounds != who.wounds else sheet
        everyone = tuple(sheet if one.id == who.id else one for one in opened.combatants)
        _record(table, opened, evolve(opened, combatants=everyone), who.name)

    table.stack.push(Editor(table, who.name, game.sheet, plain(who), save))


def new_combatant(table: FightView, start: Document) -> None:
    def save(data: Document) -> None:
        table.perform(adding([plain(read(game_of(table.encounter).sheet, data))]))

    table.stack.push(Editor(table, "New combatant", game_of(table.encounter).sheet, start, save))


def edit_system(table: FightView, system: System) -> None:
    opened = table.encounter

    def save(data: Document) -> None:
        reader = Reader(table.session.library)
        edited = read_system(reader, game_of(table.encounter), data, system.name)
        if edited:
            known = set(missing_reserves(table.encounter, system))
            reader.problems += [p for p in missing_reserves(table.encounter, edited) if p not in known]
        reader.finish()
        systems = tuple(edited or one if one.id == system.id else one for one in opened.systems)
        _record(table, opened, evolve(opened, systems=systems), system.name)

    table.stack.push(Editor(table, system.name, type(system), plain(system), save))


def new_system(table: FightView) -> None:
    def save(data: Document) -> None:
        name = read(game_of(table.encounter).system, data).name
        table.perform(Action("system", {"name": name}, entries=(data,)))

    table.stack.push(Editor(table, "New system", game_of(table.encounter).system, {}, save))


def edit_settings(table: FightView) -> None:
    opened = table.encounter
    record = rules_of(table.encounter).settings

    def save(data: Document) -> None:
        _record(table, opened, evolve(opened, settings=read(record, data)), "the settings")

    table.stack.push(Editor(table, "Settings", record, plain(table.encounter.settings), save))


def rename(table: FightView) -> None:
    opened = table.encounter

    def save(text: str) -> None:
        _record(table, opened, evolve(opened, name=read(Name, text)), "the fight's name")

    table.stack.push(TextPrompt(table.stack, "The fight's name:", save, table.encounter.name))
