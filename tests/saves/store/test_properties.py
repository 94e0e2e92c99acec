"""Whatever is typed, in whatever order."""

import contextlib
import tempfile
from pathlib import Path

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from firefight.app.session import commands
from firefight.app.session.completion import completions
from firefight.app.session.session import Session
from firefight.rules import Refusal, from_document, resolve, to_document
from firefight.rules.cyberpunk.sheet.damage_codes import parse_damage as cyberpunk_damage
from firefight.rules.engine.resolve import preview, verbs_of
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.shadowrun.sheet.damage_codes import parse_damage as shadowrun_damage
from firefight.saves.files.reading import decode, parse_toml
from firefight.saves.store import snapshot
from firefight.saves.store.fight import Fight
from firefight.saves.store.snapshot import Bookmark, Snapshot
from support.commands import EXAMPLES, LIBRARIES, WORDS, a_command


class Evening(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(sorted(EXAMPLES)))
    def begin(self, game):
        self.folder = tempfile.TemporaryDirectory()
        self.beginning = EXAMPLES[game]
        self.fight = Fight.create(Path(self.folder.name) / "fight.toml", self.beginning)

    def run(self, command):
        before = self.fight.encounter, self.fight.place
        try:
            Session(self.fight).run(command)
        except Refusal:
            assert (self.fight.encounter, self.fight.place) == before

    @rule(data=st.data())
    def act(self, data):
        for _ in range(4):
            self.run(a_command(data.draw, self.fight.encounter))

    @rule(command=st.sampled_from(["undo", "redo", "reroll", "amend -2 drop", "amend -3 mod=2"]))
    def move(self, command):
        self.run(command)

    @rule()
    def reopen(self):
        self.fight.close()
        self.fight = Fight.open(self.fight.path)
        assert self.fight.notices == []

    @invariant()
    def the_file_equals_the_state(self):
        assert snapshot.parse(self.fight.path.read_text("utf-8"), self.fight.path)[:2] == (
            self.fight.encounter,
            self.fight.place,
        )

    @invariant()
    def the_boxes_are_in_range(self):
        for who in self.fight.encounter.combatants:
            for track in panel_of(self.fight.encounter, who).tracks:
                assert 0 <= track.wounds <= track.wounds + track.stun <= track.size

    @invariant()
    def whoever_is_down_has_a_state_that_says_why(self):
        encounter = self.fight.encounter
        assert all(panel_of(encounter, who).states for who in encounter.combatants if who.down)

    def teardown(self):
        with self.folder, self.fight:
            while self.fight.place.last_step:
                self.fight.undo()
            assert self.fight.encounter == self.beginning


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=25)


@given(st.text() | st.text("0123456789dDxX+-/*() APSTRLMSstunf.m−"))
@settings(max_examples=400)
def test_dice_and_damage_codes_give_a_value_that_reads_back_or_a_refusal(text):
    for parse, spell in (
        (parse_dice, str),
        (cyberpunk_damage, str),
        (shadowrun_damage, lambda codes: "/".join(map(str, codes)) or text),
    ):
        try:
            value = parse(text)
        except Refusal:
            continue
        assert parse(spell(value)) == value


@given(st.sampled_from(sorted(EXAMPLES)), st.data())
@settings(max_examples=400)
def test_commands_give_a_fight_that_reads_back_or_a_refusal(game, data):
    encounter, library = EXAMPLES[game], LIBRARIES[game]
    pieces = st.sampled_from(
        [*WORDS, *"\"'&@=,#\\ ", "@attack=", "@damage==", "vs", "-1", "9" * 30, "²", "mod="]
    ) | st.text(max_size=4)
    line = a_command(data.draw, encounter) + "".join(data.draw(st.lists(pieces.map(" {}".format) | pieces, max_size=3)))
    assert all(isinstance(one, str) for one in completions(encounter, line, verbs_of(game), library))
    try:
        action = commands.parse(encounter, line)
        preview(encounter, action, shelves=library)
        outcome = resolve(encounter, action, shelves=library)
    except Refusal:
        return
    assert from_document(to_document(outcome.encounter), saved=True) == outcome.encounter
    assert commands.parse(encounter, commands.spelled(encounter, outcome.action)).args == outcome.action.args


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(WORDS) | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "template", "at", "x"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from(sorted(EXAMPLES)), st.data())
@settings(max_examples=300)
def test_prep_with_any_value_anywhere_gives_a_fight_that_reads_back_or_a_refusal(game, data):
    document = place = to_document(EXAMPLES[game])
    while True:
        name = data.draw(st.sampled_from(sorted(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[name], dict | list) and place[name] and data.draw(st.integers(0, 4))):
            break
        place = place[name]
    place[name] = data.draw(VALUES)
    try:
        encounter = from_document(parse_toml(tomli_w.dumps(document)), LIBRARIES[game])
    except Refusal:
        return
    assert (
        snapshot.parse(snapshot.Writer().text(Snapshot(encounter, Bookmark())), Path("fight.toml")).encounter
        == encounter
    )


@given(st.binary(max_size=60) | st.text("[]{}=\"'.,\n #a1\\“", max_size=40).map(str.encode))
@settings(max_examples=300)
def test_any_bytes_give_a_table_or_a_refusal(data):
    with contextlib.suppress(Refusal):
        assert isinstance(parse_toml(decode(data)), dict)
