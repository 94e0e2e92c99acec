"""The command language: from a typed line to an Action, and back."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.engine.action import Action, Outcome, Words
from firefight.rules.engine.questions import DECLINE, Face
from firefight.rules.engine.resolve import verb_named, verbs_of
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import ROSTER_KINDS, Draft, Param, Verb
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import key, matching, pick, quoted, whole_number
from firefight.saves.store.differences import ResolvedAction

# An apostrophe inside a word, as in O'Neil, opens no quote.
_TOKEN = re.compile(r"""(?:"(?:\\.|[^"\\])*+"|“[^”]*+”|(?<![^\s=])'[^']*+'(?![^\s=])|[^\s"“])++|(\S)""")
_QUOTED = re.compile(r""""((?:\\.|[^"\\])*+)"|“([^”]*+)”|(?<![^\s=])'([^']*+)'(?![^\s=])""")
_OPTION = re.compile(r"([A-Za-z][\w-]*)=")


class Token(NamedTuple):
    raw: str
    start: int

    @property
    def text(self) -> str:
        return _QUOTED.sub(lambda m: re.sub(r'\\(["\\])', r"\1", m[1] or "") or m[2] or m[3] or "", self.raw)

    @property
    def option(self) -> str:
        """The name in `name=value`, if this is one."""
        match = _OPTION.match(self.raw)
        return match[1].casefold().replace("_", "-") if match else ""


def tokens(line: str) -> list[Token]:
    matches = list(_TOKEN.finditer(line))
    if any(match[1] for match in matches):
        raise Refusal('A quote is never closed. Add the closing ", or write \\" inside quotes for the mark itself.')
    return [Token(match[0], match.start()) for match in matches]


def split_verb(line: str) -> tuple[str, str]:
    if len(line) > 2 * limits.TEXT:
        raise Refusal(f"That command is too long. Keep it to {limits.TEXT:,} characters.")
    word, _, rest = printable(line).strip().partition(" ")
    if not word:
        raise Refusal("The command is empty. Try attack, next or undo.")
    return word, rest.strip()


def parse(encounter: Encounter, line: str) -> Action:
    word, rest = split_verb(line)
    verb = verbs_of(encounter.rules)[verb_named(encounter, word)]
    if _is_prose(verb):
        whole = _QUOTED.fullmatch(rest)
        return Action(verb.name, {"text": Token(rest, 0).text if whole else rest})
    words = tokens(rest)
    if "&" in (raws := [token.raw for token in words]) and _is_verb(encounter, raws[raws.index("&") + 1 :]):
        start = words[raws.index("&")].start
        if "&" in raws[raws.index("&") + 1 :]:
            raise Refusal("Only two actions go together. Do the third by itself.")
        first, second = parse(encounter, f"{word} {rest[:start]}"), parse(encounter, rest[start + 1 :])
        faces = {
            kind: (*first.faces.get(kind, ()), *second.faces.get(kind, ())) for kind in {**first.faces, **second.faces}
        }
        return evolve(first, faces=faces, also=evolve(second, faces={}))
    return _action(encounter, verb, words)


def _is_prose(verb: Verb) -> bool:
    """A note is taken as typed, quotes and all."""
    return [param.name for param in verb.params] == ["text"]


def _is_verb(encounter: Encounter, raws: Sequence[str]) -> bool:
    return bool(raws) and raws[0].casefold() in verbs_of(encounter.rules)


def _action(encounter: Encounter, verb: Verb, words: Sequence[Token]) -> Action:
    args: dict[str, Words] = {}
    faces: dict[str, tuple[Face, ...]] = {}
    loose: list[str] = []
    names = [param.name for param in verb.params if param.kind != "pairs"]
    pairs = next((param.name for param in verb.params if param.kind == "pairs"), None)
    only_pairs = pairs and not names
    for token in words:
        if token.raw.startswith("@"):
            kind, given = _faces(token.text, game_of(encounter).rolls)
            faces[kind] = (*faces.get(kind, ()), *given)
        elif pairs and token.option not in names and "=" in (token.text if only_pairs else _QUOTED.sub("", token.raw)):
            # An unquoted `ganger 1=12` is one pair.
            name = f"{loose.pop()} " if loose and only_pairs else ""
            args[pairs] = (*args.get(pairs, ()), name + token.text)
        elif token.option:
            if token.option in args:
                raise Refusal(f"{token.option}= is given twice. Keep one.")
            args[token.option] = token.text.partition("=")[2]
            if not args[token.option]:
                raise Refusal(f"{token.option}= has no value. Write it with no space after the =.")
        else:
            loose.append(token.text)
    places = [p for p in verb.params if p.place != "named" and p.kind != "pairs" and p.name not in args]
    return Action(verb.name, {**_placed(encounter, verb, places, loose), **args}, faces)


def _placed(encounter: Encounter, verb: Verb, places: Sequence[Param], loose: list[str]) -> dict[str, Words]:
    for index, param in enumerate(places):
        cut = next((n for n, word in enumerate(loose) if param.after and word.casefold() == param.after), None)
        if cut is not None and index:
            before = _placed(encounter, verb, places[:index], loose[:cut])
            return before | _placed(encounter, verb, places[index:], loose[cut + 1 :])
    fillers = {param.after for param in verb.params if param.after}
    loose = [word for word in loose if word.casefold() not in fillers]
    known = {thing.name.casefold() for thing in encounter.everything}
    known |= {name.casefold() for name in (*encounter.plan.zones, *(device.name for device in encounter.devices))}
    args: dict[str, Words] = {}
    for index, param in enumerate(places):
        needed = sum(later.place == "required" for later in places[index + 1 :])
        if param.kind == "text" and places[index + 1 :] and places[-1].kind == "who":
            needed += _words_of_a_name(encounter, loose)
        words: list[str] = []
        if param.kind == "name":
            taken = _words_of_an_option(param.options(Draft(encounter)), loose, is_last=not places[index + 1 :])
            args |= {param.name: " ".join(loose[:taken])} if taken else {}
            loose = loose[taken:]
            continue
        while loose and (not words or (param.kind in ("targets", "text") and len(loose) > needed)):
            # A name with spaces needs no quotes where there is no doubt, as in `wound ganger 1 5`.
            spans = (
                range(min(4, len(loose) - needed), 1, -1)
                if param.kind in ROSTER_KINDS or param.name in ("system", "tn")
                else ()
            )
            span = next((n for n in spans if " ".join(loose[:n]).casefold() in known), 1)
            words.append(" ".join(loose[:span]))
            loose = loose[span:]
        if words:
            args[param.name] = tuple(words) if param.kind == "targets" else " ".join(words)
    if loose:
        raise Refusal(f"{quoted(loose[0])} is one word too many. Put a name with spaces in quotes.", [verb.usage()])
    return args


def _words_of_an_option(options: Sequence[str], words: Sequence[str], *, is_last: bool) -> int:
    """How many of the first words name an option, as in `place guard server room 5`. A bare number is metres."""
    if not words or re.fullmatch(r"[-+−]?\d+", words[0]):
        return 0
    counts = range(len(words), 0, -1)
    whole = next((count for count in counts if key(" ".join(words[:count])) in map(key, options)), 0)
    return len(words) if is_last else whole or next((n for n in counts if matching(" ".join(words[:n]), options)), 1)


def _words_of_a_name(encounter: Encounter, words: Sequence[str]) -> int:
    """How many of the last words name a combatant, as in `use doc combat drug ganger 2`."""
    if matching(" ".join(words), [item.name for who in encounter.combatants for item in who.items]):
        return 0
    everyone = [name for who in encounter.combatants for name in (who.name, who.tag)]
    return next((n for n in range(len(words) - 1, 0, -1) if matching(" ".join(words[-n:]), everyone)), 0)


def _faces(text: str, rolls: Iterable[str]) -> tuple[str, tuple[Face, ...]]:
    word, equals, given = text[1:].partition("=")
    if not equals or not given:
        raise Refusal(f"{quoted(text)} gives no faces. Write real dice as @attack=6,3.")
    faces: list[Face] = []
    for part in re.split(r"[,\s]+", given.strip(", ").casefold()):
        number = 1 if part == DECLINE else whole_number(part.removeprefix("="))
        if not part.startswith("=") and not 1 <= number <= limits.SIDES:
            raise Refusal(f"No die can show {number}. Give faces from 1 up, with commas between.")
        faces.append(part if part == DECLINE or part.startswith("=") else number)
    return pick(word, rolls, "roll"), tuple(faces)


def quote(word: str) -> str:
    if word and not re.search(r"""[\s"“”\\=]|^[@&']""", word):
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def spelled(encounter: Encounter, action: Action) -> str:
    """The command that `parse` reads back as this action, dice aside."""
    verb = verbs_of(encounter.rules)[action.verb]
    parts, gap = [verb.name], False
    for param in verb.params:
        words = action.args.get(param.name, "")
        several = [words] if isinstance(words, str) else list(words)
        if not words:
            gap = gap or (param.place == "optional" and param.kind != "name")
        elif _is_prose(verb):
            parts.append(quote(several[0]) if _QUOTED.fullmatch(several[0]) else several[0])
        elif param.kind == "pairs":
            parts += [f"{quote(name)}={quote(value)}" for name, _, value in (w.rpartition("=") for w in several)]
        elif param.place == "named" or gap:
            parts.append(f"{param.name}={quote(several[0])}")
        else:
            parts += filter(None, (param.after, *map(quote, several)))
    return " ".join(parts) + (f" & {spelled(encounter, action.also)}" if action.also else "")


def as_resolved(outcome: Outcome) -> ResolvedAction:
    """An outcome as the history records it, with its action spelled as a command."""
    action = outcome.action
    command, *moves = (spelled(outcome.encounter, one) for one in (action, *action.moves))
    return ResolvedAction(outcome.encounter, outcome.report, command, action.answers, action.entries, tuple(moves))
