"""The rarer things that the GM's screen can open, by their names in the keymap."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from firefight.app.screen.dialogs import themes
from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import Choice, Option, Page, TextPrompt
from firefight.app.screen.dock import key_label
from firefight.app.screen.fight import amend, evening, log_browser
from firefight.app.screen.fight import help as helping
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep import editing, library
from firefight.app.screen.rows import Row
from firefight.app.screen.widgets.combatant_panels import Roster
from firefight.app.screen.widgets.run_console import console_page
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.app.session import commands
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.files.folders import fights_folder, file_stem, unused
from firefight.saves.library import Library

_STEPS_COUNTED = 100


def _selected(view: FightView) -> Combatant:
    if view.selected is None:
        raise Refusal("Nobody is in the fight. Add someone first.")
    return view.selected


def menu(view: FightView) -> None:
    """What fits the moment comes first, then what the GM has used most, and then the commands that have a key."""
    used = Counter(step.command.partition(" ")[0] for step in islice(view.fight.story(), _STEPS_COUNTED))
    entries = [entry for entry in view.keymap.entries.values() if entry.name != "menu"]
    entries.sort(key=lambda e: (e.name != "attack", not view.is_called_for(e.name), -used[e.name], not e.key))
    items = [Pick(e.name, partial(view.start, e.name), e.help, key=key_label(e.key)) for e in entries]
    view.stack.push(Picker(view.stack, "Everything that can be done", items))


def group_attack(view: FightView) -> None:
    who = _selected(view)
    if not who.group:
        raise Refusal(f"{who.name} is in no group. Select a mook with the arrow keys first.")
    view.fight.must_be_writer()
    view.stack.push(Form(view, view.verbs["attack"], {"who": who.group}))


def sheet(view: FightView) -> None:
    who = _selected(view)

    def content(width: int) -> list[Row]:
        return [*Roster().draw(view.encounter, who, min(width, 76), 5), *sheet_rows(who, width)]

    edit = Option("e", "edit", partial(editing.edit_combatant, view, who))
    view.stack.push(Page(view.stack, who.name, content, edit, Option("k", "keep in the library", partial(keep, view))))


def console(view: FightView) -> None:
    if not view.encounter.systems:
        raise Refusal("The fight has no system, and so no run to show. Add a system first.")
    hack = Option(view.keymap.key("hack") or "h", "hack", partial(view.start, "hack"))
    view.stack.push(Page(view.stack, "The run", lambda width: console_page(view.encounter, width), hack))


def keep(view: FightView) -> None:
    """A combatant who has weapons that the library lacks can have those kept instead."""
    who, known = _selected(view), Library(view.session.library.game)(BaseWeapon.SHELF)
    own = [weapon.name for weapon in who.weapons if key(weapon.name) not in known]
    things = [
        Pick(
            name or who.name, partial(view.session_command, "keep", f"{who.tag} {commands.quote(name) if name else ''}")
        )
        for name in ("", *own)
    ]
    if own:
        view.stack.push(Picker(view.stack, "Keep in your library", things))
    else:
        things[0].then()


def _ask_for_file(
    view: FightView, command: str, label: str, suggested: Path, then: Callable[[], object] = lambda: None
) -> None:
    def write(text: str) -> None:
        view.session_command(command, text)
        if not view.fight.unsaved:
            then()

    view.stack.push(TextPrompt(view.stack, label, write, str(suggested)))


def share(view: FightView) -> None:
    from firefight.app.screen.fight.invitation import invite  # and with it the web server

    invite(view)


def share_at_once(view: FightView) -> None:
    from firefight.app.screen.fight.invitation import start_sharing

    view.stack.phones.address = view.stack.phones.address._replace(at_once=False)
    link = start_sharing(view).seating.link()
    view.stack.say(f"Sharing at {link}  {view.keymap.label('players')} shows its code.", "accent")


def simulate(view: FightView) -> None:
    from firefight.app.screen.fight.simulation import Simulation  # and with it the process pool

    view.stack.push(Simulation(view))


def auto(view: FightView) -> None:
    """Open the form for tactics. An acting opponent brings in all of their side whose turns come in a row."""
    who = _selected(view)
    in_turn = who.id == view.encounter.acting
    meant = who.side if in_turn and not who.crew and who.is_person else who.tag
    view.fight.must_be_writer()
    view.stack.push(Form(view, view.verbs["auto"], {"who": meant, "onward": "yes" if in_turn else ""}))


def export(view: FightView) -> None:
    _ask_for_file(
        view, "export", "Export as prep to", unused(fights_folder(), f"{file_stem(view.encounter.name)}-prep")
    )


def save_as(view: FightView, then: Callable[[], object] = lambda: None) -> None:
    _ask_for_file(view, "save-as", "Save as", unused(Path.home(), file_stem(view.encounter.name)), then)


def retry(view: FightView, leave: Callable[[], object] | None = None) -> None:
    """Try saving again, and offer choices if that fails. This also guards leaving an unsaved fight."""
    view.fight.must_be_writer()
    if view.fight.save():
        view.stack.say(f"Saved in {view.fight.path}", "good")
        if leave:
            leave()
        return
    options = [
        Option("r", "retry", partial(retry, view, leave)),
        Option("s", "save elsewhere", partial(save_as, view, leave or (lambda: None))),
        *([Option("L", "leave anyway", leave)] if leave else []),
    ]
    lost = view.fight.not_saved
    view.stack.push(Choice(view.stack, lost, *options))


def import_file(view: FightView, name: str = "") -> None:
    from firefight.app.screen.prep import review  # the importers take longer to load than any other screen

    review.import_file(view, name)


def import_paste(view: FightView, text: str) -> None:
    from firefight.app.screen.prep import review

    review.import_paste(view, text)


SCREEN_COMMANDS: Mapping[str, Callable[[FightView], None]] = {
    "add": library.pick_opponent,
    "award": evening.award,
    "amend": log_browser.pick_step,
    "auto": auto,
    "console": console,
    "edit": editing.choose,
    "export": export,
    "group": group_attack,
    "help": helping.show_help,
    "import": import_file,
    "keep": keep,
    "loot": evening.loot,
    "recap": evening.show_recap,
    "log": log_browser.browse_log,
    "menu": menu,
    "players": share,
    "reroll": amend.reroll,
    "retry": retry,
    "save-as": save_as,
    "settings": editing.edit_settings,
    "sheet": sheet,
    "simulate": simulate,
    "system": library.pick_system,
    "theme": lambda view: themes.pick_theme(view.stack),
}
WITH_WORDS: Mapping[str, Callable[[FightView, str], None]] = {
    "amend": amend.amend,
    "import": import_file,
    "recap": evening.show_recap,
    "reroll": amend.reroll,
}
"""The commands that may be typed with more words after their name."""
