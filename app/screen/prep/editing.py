"""What the editor can be opened on, and how each edit becomes a step."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep.editor import Editor
from firefight.app.screen.prep.settings_editor import SettingsEditor
from firefight.app.screen.prep.sheet_editor import DRONES, SheetEditor
from firefight.app.session.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.engine.consistency import checked, loose_ends, warnings
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import linked, replaced, repointed
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.loading import fitted_to_the_site, read_system
from firefight.rules.schema.annotations import Name
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader, read
from firefight.rules.schema.words import key
from firefight.saves.store.changes import transplanted


def choose(view: FightView) -> None:
    view.fight.must_be_writer()
    everyone = sorted(view.encounter.combatants, key=lambda who: who is not view.selected)
    people = [Pick(who.name, partial(edit_combatant, view, who), who.side) for who in everyone if not who.ice]
    items = [
        *people[:1],
        Pick("New crew member", partial(new_combatant, view, {"side": "crew"}), "a player's character"),
        Pick("New combatant", partial(new_combatant, view, {}), "an opponent, from nothing"),
        Pick("New system", partial(new_system, view), "with an event table of your own"),
        Pick("New zone", partial(edit_site, view, Zone), "a room, a floor or a street"),
        Pick("New device", partial(edit_site, view, Device), "a door, a camera, lights, an alarm, a turret or a file"),
        Pick("Where the crew starts", partial(start_the_crew, view), view.encounter.crew_zone or "nowhere yet"),
        Pick("Settings", partial(edit_settings, view), "who rolls, and the house rules"),
        Pick("Rename the fight", partial(rename, view), view.encounter.name),
        Pick("The campaign", partial(name_the_campaign, view), view.encounter.campaign or "it belongs to none"),
        Pick("Export as prep", partial(view.start, "export"), "a file to start other fights from"),
        *people[1:],
        *(Pick(system.name, partial(edit_system, view, system), "system") for system in view.encounter.systems),
        *(Pick(zone.name, partial(edit_site, view, Zone, zone), "zone") for zone in view.encounter.zones),
        *(Pick(one.name, partial(edit_site, view, Device, one), one.kind) for one in view.encounter.devices),
    ]
    view.stack.push(Picker(view.stack, "Edit", items))


def _record(view: FightView, opened: Encounter, edited: Encounter, what: str) -> None:
    """The file may have been edited while the editor was open, so only what changed here is saved."""
    before = view.encounter
    edited = transplanted(opened, checked(fitted_to_the_site(opened, edited, view.session.library)), before)
    if edited != before:
        view.after_change(before, view.session.edit(edited, f"Edited {what}"))
    for warning in sorted(_doubts(edited) - _doubts(before)):
        view.stack.say(warning)


def _doubts(encounter: Encounter) -> set[str]:
    """A name that leads nowhere is allowed here, since what it names may be made next."""
    return {*warnings(encounter), *loose_ends(encounter), *linked(encounter)[1]}


def edit_combatant(view: FightView, who: Combatant) -> None:
    opened, game = view.encounter, view.game
    drones = [one for one in opened.combatants if one.is_remote and one.driver in ("", who.id) and not one.dead]
    own = [one.name for one in drones if one.driver]

    def save(data: Document, driven: Sequence[str]) -> None:
        sheet = read(game.sheet, data)
        if not sheet.ice and (problem := next(game.problems(sheet, opened.settings), None)):
            raise Refusal(problem)
        sheet = game.mark(sheet, 0, 0) if sheet.wounds != who.wounds else sheet
        edited = {one.id: evolve(one, driver="") for one in drones if one.name not in driven} | {who.id: sheet}
        everyone = tuple(edited.get(one.id, one) for one in opened.combatants)
        _record(view, opened, repointed(evolve(opened, combatants=everyone), [(who, sheet)]), who.name)
        new = list(driven)
        for drone in (one for one in drones if one.name in driven):
            new.remove(drone.name)
            if not drone.driver:
                view.perform(Action("drive", {"who": who.tag, "vehicle": drone.tag}))
        if new:
            view.perform(adding(_drones_of(sheet, new)))

    data = plain(who) | ({DRONES: own} if own else {})
    view.stack.push(SheetEditor(view, who.name, data, save, [one.name for one in drones]))


def new_combatant(view: FightView, start: Document) -> None:
    def save(data: Document, driven: Sequence[str]) -> None:
        sheet = read(view.game.sheet, data)
        if driven and any(key(one.name) == key(sheet.name) for one in view.encounter.everything):
            raise Refusal(f"The name {sheet.name} is taken, so the drones would go to another. Choose a new name.")
        view.perform(adding([plain(sheet), *_drones_of(sheet, driven)]))

    view.stack.push(SheetEditor(view, "New crew member" if start else "New combatant", dict(start), save))


def _drones_of(driver: Combatant, templates: Sequence[str]) -> list[Document]:
    beside = {name: value for name, value in plain(driver).items() if name in ("side", "zone", "position")}
    return [{"template": name, "name": name, "driver": driver.name, **beside} for name in templates]


def edit_system(view: FightView, system: System) -> None:
    opened = view.encounter

    def save(data: Document) -> None:
        reader = Reader(view.session.library)
        edited = read_system(reader, game_of(view.encounter), data, system.name)
        reader.finish()
        systems = tuple(edited or one if one.id == system.id else one for one in opened.systems)
        _record(view, opened, evolve(opened, systems=systems), system.name)

    view.stack.push(Editor(view, system.name, type(system), plain(system), save))


def new_system(view: FightView) -> None:
    def save(data: Document) -> None:
        name = read(game_of(view.encounter).system, data).name
        view.perform(Action("system", {"name": name}, entries=(data,)))

    view.stack.push(Editor(view, "New system", game_of(view.encounter).system, {}, save))


def edit_site(view: FightView, kind: type[Zone | Device], old: Zone | Device | None = None) -> None:
    opened = view.encounter

    def save(data: Document) -> None:
        new = read(kind, data)
        _record(view, opened, replaced(opened, old, new), new.name)

    title = old.name if old else f"New {kind.__name__.lower()}"
    view.stack.push(Editor(view, title, kind, plain(old) if old else {}, save))


def start_the_crew(view: FightView) -> None:
    def start_in(zone: str) -> None:
        view.perform(Action("set", {"who": "fight", "field": "crew_zone", "value": zone}))

    if not view.encounter.zones:
        raise Refusal("The fight has no zones. Make one first.")
    zones = [Pick(zone.name, partial(start_in, zone.name)) for zone in view.encounter.zones]
    view.stack.push(Picker(view.stack, "Where the crew starts", zones))


def edit_settings(view: FightView) -> None:
    opened = view.encounter

    def save(settings: Settings) -> None:
        _record(view, opened, evolve(opened, settings=settings), "the settings")

    view.stack.push(SettingsEditor(view, save))


def name_the_campaign(view: FightView) -> None:
    def save(text: str) -> None:
        view.perform(Action("set", {"who": "fight", "field": "campaign", "value": text}))

    view.stack.push(TextPrompt(view.stack, "Its campaign:", save, view.encounter.campaign))


def rename(view: FightView) -> None:
    opened = view.encounter

    def save(text: str) -> None:
        _record(view, opened, evolve(opened, name=read(Name, text)), "the fight's name")

    view.stack.push(TextPrompt(view.stack, "The fight's name:", save, view.encounter.name))
