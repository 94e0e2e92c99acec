"""A file of house rules: reading one into a fight, and writing a fight's as one."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w
from attrs import evolve

from firefight.rules.engine.consistency import problems
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.steps import FormulaStep
from firefight.rules.loading import is_of_a_fight
from firefight.rules.schema.annotations import field_named, fields, shape
from firefight.rules.schema.documents import Document, merged, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import FUNCTIONS
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.words import key
from firefight.saves.files.line_numbers import with_lines
from firefight.saves.files.reading import naming, parse_toml, read_text
from firefight.saves.library import Library, game_in

_HEADING = "[settings]\n"
OF_GEAR = ("modifiers", "ammunition", "numbers")
"""The settings that hold names which sheets and gear use."""


def under(encounter: Encounter, path: Path) -> Encounter:
    """The fight with the file's settings laid over its own. The rule set's name stands for no house rules at all."""
    rules = rules_of(encounter)
    if str(path) == rules.name and not path.is_file():
        return _without_house_rules(encounter)
    text = read_text(path)
    with naming(path.name), with_lines(text):
        document, reader = parse_toml(text), Reader(Library(rules.game.name))
        if game_in(document) not in ("", rules.game.name):
            raise Refusal(f"It is for another game, and the fight is {rules.title}. Choose another file.")
        given = laid_over(plain(encounter.settings), _settings_in(document, rules.settings))
        if settings := reader.read(rules.settings, given, "settings"):
            reader.problems += sorted({*settings.doubts()} - {*encounter.settings.doubts()})
            encounter = evolve(encounter, settings=settings.in_short())
            reader.problems += problems(encounter, links=False, site=False)
        reader.finish()
    return encounter


def laid_over(settings: Document, more: Document) -> Document:
    """Triggers add up, and one takes the place of another with its name. An empty list removes them all."""
    both = merged(settings, more)
    earlier, later = settings.get("triggers"), both.get("triggers")
    if earlier and later and isinstance(later, list | dict):
        later = [later] if isinstance(later, dict) else later
        both["triggers"] = [*(one for one in earlier if _called(one) not in map(_called, later)), *later]
    return both


def _called(trigger: object) -> object:
    """One with no name goes by its occasion."""
    words = {key(name): key(str(value)) for name, value in trigger.items()} if isinstance(trigger, dict) else {}
    return words.get("name") or (words.get("on"), words.get("when", ""))


def _without_house_rules(encounter: Encounter) -> Encounter:
    """The table's habits stay, and so do the names that sheets and gear may use."""
    settings, usual = encounter.settings, type(encounter.settings)()
    kept = {name: getattr(settings, name) for name in fields(type(settings)) if name in settings.OF_THE_TABLE}
    for name in OF_GEAR:
        built_in = usual.usual_entries().get(name, ())
        kept[name] = {word: value for word, value in getattr(settings, name).items() if word not in built_in}
    return evolve(encounter, settings=evolve(usual, **kept))


def _settings_in(document: Document, record: type[Settings]) -> Document:
    """A setting counts wherever it stands, since the heading is easily left out. A whole fight gives its own."""
    headed = [table for word, table in document.items() if key(word) == "settings" and isinstance(table, dict)]
    loose = {word: value for word, value in document.items() if field_named(record, word) or not is_of_a_fight(word)}
    if headed and "format" in map(key, document):
        return headed[0]
    if not (headed or loose):
        raise Refusal("It has no house rules. Write them under [settings]; `firefight rules GAME` prints them all.")
    return merged(loose, headed[0]) if headed else loose


def as_text(encounter: Encounter, *, whole: bool) -> str:
    """Commented TOML: every setting, or only the rules that differ from the rule set's."""
    settings, rules = encounter.settings, rules_of(encounter)
    differing = {name: value for name, value in plain(settings).items() if name not in settings.OF_THE_TABLE}
    values = dict.fromkeys(fields(type(settings))) | settings.in_full() if whole else differing
    written = {name: tomli_w.dumps({"settings": {name: value}}) for name, value in values.items() if _is_set(value)}
    lines = [*_comment(f"House rules for {rules.title}."), f'rules = "{rules.name}"', "", _HEADING.strip()]
    # Whatever has a heading of its own must follow all that has none.
    for name in sorted(values, key=lambda name: not written.get(name, _HEADING).startswith(_HEADING)):
        kind = fields(type(settings))[name]
        lines += ("", *_comment(_about(kind)), *(_keys_of(name, kind) if whole else ()))
        if whole and name == "triggers":
            lines += (line for on in settings.TRIGGER_FACTS for line in _trigger_names(settings, on))
        if whole and name == "formulas":
            lines += _formulas(encounter)
        elif name in written:
            lines.append(written[name].removeprefix(_HEADING).strip())
    return "\n".join(lines) + "\n"


def _is_set(value: object) -> bool:
    """An empty list of triggers is not written, since TOML would then refuse `[[settings.triggers]]`."""
    return value is not None and value != []


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 110, initial_indent=f"# {indent}", subsequent_indent=f"# {indent}  ")


def _about(kind: Any) -> str:
    wanted = shape(kind)
    return f"{wanted.about}." + (f" One of: {', '.join(wanted.parts)}." if wanted.form == "choice" else "")


def _keys_of(name: str, kind: Any, indent: str = "") -> Iterator[str]:
    """How to write a setting that is a list or a table of records."""
    wanted = shape(kind)
    entry = shape(wanted.parts[-1]) if wanted.form in ("list", "map") else wanted
    heading = {"list": "[[settings.{}]]", "map": "[settings.{}.NAME]", "record": "[settings.{}]"}.get(wanted.form)
    if not indent and entry.form == "record":
        yield f"# {str(heading).format(name)} takes:"
    elif not indent and wanted.form == "list":
        yield f"# {name} is a list in square brackets."
    for word, inner in fields(entry.base).items() if entry.form == "record" else ():
        if shape(inner).about:
            yield from _comment(f"{word}: {_about(inner)}", indent + "  ")
            yield from _keys_of(word, inner, indent + "  ") if shape(inner).form == "list" else ()


def _trigger_names(settings: Settings, on: str) -> list[str]:
    return _comment(f'With on = "{on}", when can also read: {", ".join(settings.TRIGGER_FACTS[on])}.')


def _formulas(encounter: Encounter) -> Iterator[str]:
    settings = encounter.settings
    yield from _comment(f"usual is what the rule set would give. The functions are {', '.join(FUNCTIONS)}.")
    yield from _comment(f"Every formula can read these stats and skills: {', '.join(game_of(encounter).vocabulary)}.")
    yield from _comment("It can also read your own numbers, as NAME and armor_NAME, and:")
    for name, fact in settings.SHEET_FACTS.items():
        yield from _comment(f"{name}: {fact.help}", "  ")
    yield "[settings.formulas]"
    for name, step in settings.STEPS.items():
        yield from ("", *_comment(f"{step.help}."), *_facts(step))
        yield tomli_w.dumps({name: settings.formulas.get(name, "usual")}).strip()


def _facts(step: FormulaStep) -> Iterator[str]:
    for name, fact in step.facts.items():
        yield from _comment(f"{name}: {fact}", "  ")
    if step.has_parties:
        yield from _comment("Also either party's names, such as attacker_body and target_tags, and weapon_tags.", "  ")
