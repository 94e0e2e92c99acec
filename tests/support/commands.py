"""Commands for Hypothesis to draw, from the same table as the forms."""

from hypothesis import strategies as st

from firefight.app.session import commands
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of, rule_set_names
from firefight.rules.engine.verbs import Draft
from firefight.saves.library import Library
from firefight.saves.prep import prep_files

EXAMPLES = {name: prep_files.load(prep_files.example(name)).encounter for name in rule_set_names()}
LIBRARIES = {name: Library(game_of(encounter).name) for name, encounter in EXAMPLES.items()}
NUMBERS = ["0", "1", "3", "12", "45"]
WORDS = [*NUMBERS, "yes", "no", "2d6", "9M", "ganger", "green-5", "Sam[/]", "雷電", 'a "b"', "x=y", "O'Neil"]


def a_command(draw, encounter, name=""):
    """Mostly sensible."""
    verbs = verbs_of(encounter.rules)
    verb = verbs[name or draw(st.sampled_from([*verbs, *["attack", "next", "hack", "set"] * 4]))]
    names = [thing.name for thing in encounter.everything] + [who.group for who in encounter.combatants if who.group]
    who, parts = None, [verb.name]
    for param in verb.params:
        if param.kind == "pairs" or (param.place != "required" and draw(st.integers(0, 7))):
            continue
        options = param.options(Draft(encounter, who))
        roster = param.kind in ("who", "group", "targets", "subject")
        word = draw(
            st.sampled_from((names if roster else [*options]) or (NUMBERS if param.kind == "number" else WORDS))
        )
        if param.name == "who":
            who = next((one for one in encounter.combatants if word in (one.name, one.group)), None)
        parts.append(f"{param.name}={commands.quote(word)}")
    return " ".join(parts)
