"""No accepted action leaves a state that cannot be read back equal."""

from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.app.session.session import Session
from firefight.rules import Action, Refusal, resolve
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of
from firefight.rules.schema.annotations import fields, shape
from firefight.saves.store import snapshot
from firefight.saves.store.fight import Fight
from firefight.saves.store.snapshot import Bookmark, Snapshot
from support.commands import EXAMPLES, LIBRARIES
from support.stages import staged

VALUES = ["0", "1", "4.5", "7.0", "-3", "100", "9999", "yes", "none", "2d6", "9M", "head", " x. y ", "雷[/]"]


def reads_back(encounter):
    """The rules alone must hold the invariant, without the guard that stands behind them."""
    try:
        again = snapshot.parse(snapshot.Writer().text(Snapshot(encounter, Bookmark())), Path("fight.toml")).encounter
    except Refusal as refusal:
        pytest.fail(f"accepted, but does not open: {refusal}")
    assert again == encounter


def paths(kind, value, path=()):
    """Every place that `set` can name."""
    wanted = shape(kind)
    if wanted.form == "record":
        for name, inner in fields(wanted.base).items():
            yield from paths(inner, getattr(value, name, None), (*path, name))
    elif wanted.form == "map":
        for name in [*(value or ()), "head"]:
            yield from paths(wanted.parts[1], (value or {}).get(name), (*path, name))
    elif wanted.form == "list" and value and shape(wanted.parts[0]).form == "record":
        yield from paths(wanted.parts[0], value[0], (*path, "1"))
    else:
        yield ".".join(path)


def settable(encounter):
    """Each field, with the first subject that has it."""
    found = {("sheet", field): encounter.combatants[0].name for field in game_of(encounter).shorthands}
    for thing in encounter.everything:
        for field in paths(type(thing), thing):
            found.setdefault((type(thing), field), thing.name)
    on_the_fight = ["name", "round", *paths(type(encounter.settings), encounter.settings)]
    return [*((who, field) for (_, field), who in found.items()), *(("fight", field) for field in on_the_fight)]


def setting(who, field, value):
    return Action("set", {"who": who, "field": field, "value": value})


def in_play(rules):
    return resolve(evolve(EXAMPLES[rules], seed=1), Action("init")).encounter


def alone(encounter, name):
    """Without the bystanders, who would only make reading back slow."""
    kept = [who for who in encounter.combatants if name == who.name] or encounter.combatants[:1]
    return evolve(encounter, combatants=tuple(kept))


@pytest.mark.parametrize("rules", EXAMPLES)
def test_every_field_takes_a_value_that_reads_back_or_refuses_it(rules):
    start, taken = in_play(rules), set()
    for who, field in settable(start):
        for value in VALUES:
            with suppress(Refusal):
                changed = resolve(alone(start, who), setting(who, field, value)).encounter
                taken.add(field)
                reads_back(changed)
                reads_back(resolve(changed, Action("init")).encounter)
    assert {"wounds", "stats.body", "weapons.1.damage", "tally"} <= taken
    assert len(taken) > 80


@pytest.mark.parametrize(("rules", "verb"), [(rules, verb) for rules in EXAMPLES for verb in verbs_of(rules)])
def test_every_verb_reads_back_after_any_ruling(rules, verb):
    start, action = staged(rules, verb)
    reads_back(resolve(start, action, shelves=LIBRARIES[rules]).encounter)
    rulings = st.lists(st.tuples(st.sampled_from(settable(start)), st.sampled_from(VALUES)), min_size=1, max_size=4)
    reached = []

    @given(rulings=rulings)
    @settings(max_examples=5)
    def after(rulings):
        encounter = start
        for (who, field), value in rulings:
            with suppress(Refusal):
                encounter = resolve(encounter, setting(who, field, value)).encounter
        with suppress(Refusal):
            reached.append(resolve(encounter, action, shelves=LIBRARIES[rules]).encounter)

    after()
    assert reached
    for encounter in reached:
        reads_back(encounter)


def test_a_fraction_is_refused_and_a_whole_number_stays_whole(tmp_path):
    with Fight.create(tmp_path / "fight.toml", EXAMPLES["shadowrun"]) as fight:
        session = Session(fight)
        with pytest.raises(Refusal, match="whole number"):
            session.run("set #A quickness 4.5")
        session.run("set #A strength 7")
        assert repr(fight.encounter.combatants[0].stats["strength"]) == "7"


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"wounds": -1}, "out of range"),
        ({"notes": " x "}, "come back as x"),
        ({"wounds": 30, "stun": 30}, "do not fit"),
    ],
)
def test_a_slip_in_a_rule_is_refused_before_it_is_saved(tmp_path, slip, cause):
    start = EXAMPLES["cyberpunk"]
    with Fight.create(tmp_path / "fight.toml", start) as fight:
        broken = evolve(start, combatants=(evolve(start.combatants[0], **slip), *start.combatants[1:]))
        with pytest.raises(Refusal, match=cause):
            Session(fight).edit(broken, "A slip")
        assert (fight.encounter, fight.place.step) == (start, 0)
