"""One table of everything that can be done. Keys, the menu, completion and help are all made from it."""

from collections.abc import Mapping
from typing import NamedTuple

from firefight.app.session.session import SESSION_COMMANDS
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import rule_set_names
from firefight.rules.engine.verbs import ACTIONS, ROSTER, RULINGS, Section
from firefight.rules.schema.words import key, quoted, suggestion

HISTORY, SCREEN = Section("History and files", 90), Section("Screen", 100)
NAMED_KEYS = ("space", "enter", "tab", "backspace", "delete", "insert", *(f"f{n}" for n in range(1, 13)))


class MenuEntry(NamedTuple):
    name: str
    help: str
    key: str = ""
    section: Section = SCREEN
    hint: int = 0
    """Its rank on the key bar, as for a verb: 1 is the highest, and 0 is never shown."""
    usage: str = ""


ON_SCREEN = (
    MenuEntry("group", "The selected mook's whole group attacks", "g", ACTIONS, 13),
    MenuEntry("simulate", "Will this kill my crew? Play the fight out many times", "%", ROSTER, 22),
    MenuEntry("edit", "Edit or create combatants, gear and systems", "e", ROSTER, 17),
    MenuEntry("import", "Add from a file of stat blocks, a spreadsheet or JSON; or just paste", "I", ROSTER),
    MenuEntry("settings", "The fight's name, its dice and its house rules", ",", RULINGS),
    MenuEntry("log", "Browse the log: open a burst, or amend a step", "l", HISTORY, 18),
    MenuEntry("retry", "Try saving again, or save elsewhere", "!", HISTORY),
    MenuEntry("sheet", "The selected combatant's whole sheet", "enter"),
    MenuEntry("console", "The run: its tally, events, deckers, ICE and devices", "="),
    MenuEntry("menu", "Search everything that can be done", "m", hint=11),
    MenuEntry("command", "The command bar", ":", hint=5),
    MenuEntry("players", "Share the fight with the players' phones, or a TV", "P", hint=19),
    MenuEntry("theme", "Choose a theme, or ASCII mode", "T"),
    MenuEntry("help", "Keys, commands and the game's tables", "?", hint=4),
    MenuEntry("fights", "To the start screen: another fight, or a new fight with this crew", "Q"),
    MenuEntry("quit", "Quit; the fight is saved already", "q", hint=7),
)


def entries(rules: str) -> list[MenuEntry]:
    verbs = (MenuEntry(v.name, v.help, v.key, v.section, v.hint, v.usage()) for v in verbs_of(rules).values())
    of_session = (
        MenuEntry(c.name, c.help, c.key, HISTORY, c.hint, f"{c.name} {c.arguments}".strip())
        for c in SESSION_COMMANDS.values()
    )
    return sorted((*verbs, *of_session, *ON_SCREEN), key=lambda entry: entry.section.place)


class Keymap:
    """The table with the user's keys laid over it. A key that is taken over leaves its old entry to the menu."""

    def __init__(self, rules: str, remapped: Mapping[str, str]) -> None:
        self.problems: list[str] = []
        self.entries = {entry.name: entry for entry in entries(rules)}
        for name, word in remapped.items():
            self._remap(name, word if len(word) == 1 else word.casefold())
        self.by_key = {entry.key: entry.name for entry in self.entries.values() if entry.key}

    def _remap(self, name: str, new_key: str) -> None:
        entry = next((entry for entry in self.entries.values() if key(entry.name) == name), None)
        if entry is None:
            if not any(key(verb) == name for rules in rule_set_names() for verb in verbs_of(rules)):
                self.problems.append(
                    f"config.toml: there is no command {quoted(name)}. {suggestion(name, self.entries)}"
                )
        elif len(new_key) > 1 and new_key not in NAMED_KEYS and not (new_key.startswith("ctrl+") and len(new_key) == 6):
            self.problems.append(
                f"config.toml: {quoted(new_key)} is not a key. Use one character, or space, f2 or ctrl+b."
            )
        else:
            for other in self.entries.values():
                if other.key == new_key:
                    self.entries[other.name] = other._replace(key="")
            self.entries[entry.name] = entry._replace(key=new_key)

    def label(self, name: str) -> str:
        """Return the command's key, or `:name` if it has none."""
        return self.key(name) or f":{name}"

    def key(self, name: str) -> str:
        return self.entries[name].key
