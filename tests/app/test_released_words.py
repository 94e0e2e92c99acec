"""New commands take no key and no prefix from an older one."""

import pytest

from firefight.app.keymap import ON_SCREEN, entries
from firefight.app.session import SESSION_COMMANDS
from firefight.rules.engine.resolve import verb_named, verbs_of
from firefight.rules.engine.rule_set import rule_set_names
from firefight.rules.schema.words import matching
from support.playtest import Playtest


@pytest.mark.parametrize("rules", rule_set_names())
def test_no_two_commands_share_a_key(rules):
    keys = [entry.key for entry in entries(rules) if entry.key]
    assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("rules", ["cyberpunk", "shadowrun"])
@pytest.mark.parametrize("others", [[*SESSION_COMMANDS], [*SESSION_COMMANDS, *(entry.name for entry in ON_SCREEN)]])
def test_a_prefix_that_named_a_command_still_names_it(rules, others):
    encounter = Playtest(rules).encounter
    released = [name for name, verb in verbs_of(rules).items() if verb.release == 1] + others
    prefixes = {
        name[:n]: name for name in released for n in range(1, len(name)) if matching(name[:n], released) == [name]
    }
    prefixes.pop("save", None)  # it is a whole command in the other game
    assert prefixes["at"] == "attack"
    assert {prefix: verb_named(encounter, prefix, others) for prefix in prefixes} == prefixes
