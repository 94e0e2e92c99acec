"""The rarer things that the GM's screen can open, by name, so that it need not import them to launch."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from firefight.app.importing import Reading, read_pasted, read_sources, review
from firefight.app.screen.dialogs import themes
from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dialogs.picker import Item, Picker
from firefight.app.screen.dialogs.simple import Choice, Option, Page, TextPrompt
from firefight.app.screen.fight import amend
from firefight.app.screen.fight import help as helping
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode, key_label
from firefight.app.screen.prep import editing, library
from firefight.app.screen.prep.start import Start
from firefight.app.screen.rows import Row
from firefight.app.screen.widgets.combatant_panels import Roster
from firefight.app.screen.widgets.log import line_rows
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.app.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.fight.encounter import CREW, Combatant
from firefight.rules.schema.errors import Refusal
from firefight.saves.folders import file_stem, typed_path, unused


def _selected(table: FightView) -> Combatant:
    if table.selected is None:
        raise Refusal("Nobody is in the fight. Add someone first.")
    return table.selected


def menu(table: FightView) -> None:
    entries = (entry for entry in table.keymap.entries.values() if entry.name != "menu")
    items = [Item(e.name, partial(table.start, e.name), e.help, key=key_label(e.key)) for e in entries]
    table.stack.push(Picker(table.stack, "Everything that can be done", items))


def group_attack(table: FightView) -> None:
    who = _selected(table)
    if not who.group:
        raise Refusal(f"{who.name} is in no group. Select a mook with the arrow keys first.")
    table.stack.push(Form(table, table.verbs["attack"], {"who": who.group}))


def together(table: FightView, first: Action, form: Mode) -> None:
    def second(name: str) -> None:
        form.close()
        table.stack.push(Form(table, table.verbs[name], {"who": first.args.get("who", "")}, first=first))

    verbs = [verb for verb in table.verbs.values() if verb.section == "Actions" and verb.name != "again"]
    items = [Item(verb.name, partial(second, verb.name), verb.help) for verb in verbs]
    table.stack.push(Picker(table.stack, f"At the same time as {first.verb}", items))


def sheet(table: FightView) -> None:
    who = _selected(table)

    def content(width: int) -> list[Row]:
        return [*Roster().draw(table.encounter, who, min(width, 76), 5), *sheet_rows(who, width)]

    edit = Option("e", "edit", partial(editing.edit_combatant, table, who))
    table.stack.push(
        Page(table.stack, who.name, content, edit, Option("k", "keep in the library", partial(keep, table)))
    )


def keep(table: FightView) -> None:
    table.chore("keep", f"#{_selected(table).id}")


def _ask_for_file(
    table: FightView, chore: str, label: str, suggested: Path, then: Callable[[], object] = lambda: None
) -> None:
    def write(text: str) -> None:
        table.chore(chore, text)
        if not table.fight.unsaved:
            then()

    table.stack.push(TextPrompt(table.stack, label, write, str(suggested)))


def export(table: FightView) -> None:
    _ask_for_file(table, "export", "Export as prep to", unused(Path(), f"{file_stem(table.encounter.name)}-prep"))


def save_as(table: FightView, then: Callable[[], object] = lambda: None) -> None:
    _ask_for_file(table, "save-as", "Save as", unused(Path.home(), file_stem(table.encounter.name)), then)


def retry(table: FightView, leave: Callable[[], object] | None = None) -> None:
    """Also the guard on leaving a fight that is not saved."""
    table.fight.must_be_writer()
    if table.fight.save():
        table.stack.say(f"Saved in {table.fight.path}", "good")
        if leave:
            leave()
        return
    options = [
        Option("r", "retry", partial(retry, table, leave)),
        Option("s", "save elsewhere", partial(save_as, table, leave or (lambda: None))),
        *([Option("L", "leave anyway", leave)] if leave else []),
    ]
    lost = table.fight.not_saved
    table.stack.push(Choice(table.stack, lost, *options))


def fights(table: FightView) -> None:
    def leave() -> None:
        table.stack.switch(Start(table.stack))

    if table.fight.unsaved:
        retry(table, leave)
    else:
        leave()


def paste(table: FightView, text: str) -> None:
    _review(table, read_pasted(text, table.session))


def import_file(table: FightView, name: str = "") -> None:
    def read(path: Path) -> None:
        _review(table, read_sources([str(path)], table.session))

    browse(table.stack, read, (".txt", ".md", ".csv", ".tsv", ".json"), typed_path(name) if name else None)


def _review(table: FightView, reading: Reading) -> None:
    lines = review(reading)
    sheets = [one.sheet for one in reading.combatants]
    add = Option("enter", "add them", partial(table.perform, adding(sheets)))
    as_crew = Option("c", "add them to the crew", partial(table.perform, adding([s | {"side": CREW} for s in sheets])))
    table.stack.push(Page(table.stack, "What was read", lambda width: line_rows(lines, width), add, as_crew))


SCREEN_COMMANDS: Mapping[str, Callable[..., None]] = {
    "add": library.pick_opponent,
    "amend": amend.amend,
    "edit": editing.choose,
    "export": export,
    "fights": fights,
    "group": group_attack,
    "help": helping.show_help,
    "import": import_file,
    "keep": keep,
    "log": amend.browse_log,
    "menu": menu,
    "paste": paste,
    "players": helping.explain_players_screen,
    "reroll": amend.reroll,
    "retry": retry,
    "save-as": save_as,
    "settings": editing.edit_settings,
    "sheet": sheet,
    "system": library.pick_system,
    "theme": lambda table: themes.pick_theme(table.stack),
    "together": together,
}
