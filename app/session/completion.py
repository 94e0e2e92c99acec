"""What could come next in a half-typed command."""

from collections.abc import Iterable, Sequence

from firefight.app.session.commands import Token, quote, tokens
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import ROSTER_KINDS, Draft, Param, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import FIGHT, find_group, names_besides_combatants
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching


def completions(encounter: Encounter, line: str, commands: Iterable[str], shelves: Shelves) -> list[str]:
    """Whole lines, each with its last word finished."""
    try:
        words = tokens(line + '"' * (line.count('"') % 2))
    except Refusal:
        return []
    last = words.pop() if words and (not line.endswith(" ") or line.count('"') % 2) else Token("", len(line))
    words = words[max((n + 1 for n, word in enumerate(words) if word.raw == "&"), default=0) :]
    verbs = verbs_of(encounter.rules)
    if not words:
        endings = [f"{name} " for name in commands if name.startswith(last.text.casefold())]
    elif len(named := matching(words[0].text, [*verbs])) == 1:
        endings = _arguments(encounter, verbs[named[0]], words[1:], last, shelves)
    else:
        endings = []
    return [line[: last.start] + ending for ending in endings]


def _arguments(encounter: Encounter, verb: Verb, words: Sequence[Token], last: Token, shelves: Shelves) -> list[str]:
    if last.raw.startswith("@"):
        return [f"@{kind}=" for kind in game_of(encounter).rolls if kind.startswith(last.raw[1:])]
    loose = [word.text for word in words if not word.option and word.text != "vs" and not word.raw.startswith("@")]
    who = _actor(encounter, loose[0]) if loose else None

    def fitting(param: Param, typed: str) -> list[str]:
        known = _values(param, Draft(encounter, who), shelves)
        return [f"{quote(value)} " for value in known if value.casefold().startswith(typed.casefold())]

    if last.option:
        params = [param for param in verb.params if param.name == last.option]
        return [f"{last.option}={value}" for param in params for value in fitting(param, last.text.partition("=")[2])]
    places = [param for param in verb.params if param.place != "named"]
    current = places[len(loose) : len(loose) + 1] or [param for param in places[-1:] if param.kind == "targets"]
    values = [value for param in current for value in fitting(param, last.text)]
    if len(loose) < sum(param.place == "required" for param in places):
        return values
    unused = [p.name for p in verb.params if p.place == "named" and p.name not in (word.option for word in words)]
    options = [f"{name}=" for name in unused if name.startswith(last.text.casefold())]
    return values + options if len(loose) < len(places) else options + values


def _actor(encounter: Encounter, word: str) -> Combatant | None:
    try:
        return find_group(encounter, word)[0]
    except Refusal:
        return None


def _values(param: Param, draft: Draft, shelves: Shelves) -> Sequence[str]:
    encounter = draft.encounter
    if param.kind in ROSTER_KINDS:
        names = [one.name for one in encounter.combatants]
        groups = dict.fromkeys(one.group for one in encounter.combatants if one.group and param.kind != "who")
        systems = [*names_besides_combatants(encounter), FIGHT] if param.kind == "subject" else []
        return [*names, *groups, *systems]
    if param.shelf:
        return [str(entry["name"]) for entry in shelves(param.shelf).values()]
    return ("yes", "no") if param.kind == "flag" else param.options(draft)
