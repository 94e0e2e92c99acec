"""What the editor can be opened on, and how each edit becomes a step."""

from functools import partial

from attrs import evolve

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep.editor import Editor
from firefight.app.session.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.engine.consistency import checked, missing_reserves, warnings
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import repointed
from firefight.rules.fight.systems import System
from firefight.rules.loading import read_system
from firefight.rules.schema.annotations import Name
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader, read
from firefight.saves.store.changes import transplanted


def choose(view: FightView) -> None:
    view.fight.must_be_writer()
    everyone = sorted(view.encounter.combatants, key=lambda who: who is not view.selected)
    people = [Pick(who.name, partial(edit_combatant, view, who), who.side) for who in everyone if not who.ice]
    items = [
        *people[:1],
        Pick("New combatant", partial(new_combatant, view, {}), "an opponent, from nothing"),
        Pick("New crew member", partial(new_combatant, view, {"side": "crew"}), "a player's character"),
        Pick("New system", partial(new_system, view), "with an event table of your own"),
        Pick("Settings", partial(edit_settings, view), "who rolls, and the house rules"),
        Pick("Rename the fight", partial(rename, view), view.encounter.name),
        Pick("The campaign", partial(name_the_campaign, view), view.encounter.campaign or "it belongs to none"),
        Pick("Export as prep", partial(view.start, "export"), "a file to start other fights from"),
        *people[1:],
        *(Pick(system.name, partial(edit_system, view, system), "system") for system in view.encounter.systems),
    ]
    view.stack.push(Picker(view.stack, "Edit", items))


def _record(view: FightView, opened: Encounter, edited: Encounter, what: str) -> None:
    """The file may have been edited while the editor was open, so only what changed here is saved."""
    before = view.encounter
    edited = transplanted(opened, checked(edited), before)
    if edited != before:
        view.after_change(before, view.session.edit(edited, f"Edited {what}"))
    for warning in sorted(set(warnings(edited)) - set(warnings(before))):
        view.stack.say(warning)


def edit_combatant(view: FightView, who: Combatant) -> None:
    opened = view.encounter
    game = game_of(view.encounter)

    def save(data: Document) -> None:
        sheet = read(game.sheet, data)
        if not sheet.ice and (problem := next(game.problems(sheet, opened.settings), None)):
            raise Refusal(problem)
        sheet = game.mark(sheet, 0, 0) if sheet.wounds != who.wounds else sheet
        everyone = tuple(sheet if one.id == who.id else one for one in opened.combatants)
        _record(view, opened, repointed(evolve(opened, combatants=everyone), [(who, sheet)]), who.name)

    view.stack.push(Editor(view, who.name, game.sheet, plain(who), save))


def new_combatant(view: FightView, start: Document) -> None:
    def save(data: Document) -> None:
        view.perform(adding([plain(read(game_of(view.encounter).sheet, data))]))

    view.stack.push(Editor(view, "New combatant", game_of(view.encounter).sheet, start, save))


def edit_system(view: FightView, system: System) -> None:
    opened = view.encounter

    def save(data: Document) -> None:
        reader = Reader(view.session.library)
        edited = read_system(reader, game_of(view.encounter), data, system.name)
        if edited:
            known = set(missing_reserves(view.encounter, system))
            reader.problems += [p for p in missing_reserves(view.encounter, edited) if p not in known]
        reader.finish()
        systems = tuple(edited or one if one.id == system.id else one for one in opened.systems)
        _record(view, opened, evolve(opened, systems=systems), system.name)

    view.stack.push(Editor(view, system.name, type(system), plain(system), save))


def new_system(view: FightView) -> None:
    def save(data: Document) -> None:
        name = read(game_of(view.encounter).system, data).name
        view.perform(Action("system", {"name": name}, entries=(data,)))

    view.stack.push(Editor(view, "New system", game_of(view.encounter).system, {}, save))


def edit_settings(view: FightView) -> None:
    opened = view.encounter
    record = rules_of(view.encounter).settings

    def save(data: Document) -> None:
        _record(view, opened, evolve(opened, settings=read(record, data)), "the settings")

    view.stack.push(Editor(view, "Settings", record, plain(view.encounter.settings), save))


def name_the_campaign(view: FightView) -> None:
    def save(text: str) -> None:
        view.perform(Action("set", {"who": "fight", "field": "campaign", "value": text}))

    view.stack.push(TextPrompt(view.stack, "Its campaign:", save, view.encounter.campaign))


def rename(view: FightView) -> None:
    opened = view.encounter

    def save(text: str) -> None:
        _record(view, opened, evolve(opened, name=read(Name, text)), "the fight's name")

    view.stack.push(TextPrompt(view.stack, "The fight's name:", save, view.encounter.name))
