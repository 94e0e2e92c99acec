"""Over whole random fights, nothing that is the GM's reaches the wire: not in pages, questions or refusals."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.app.session.commands import parse
from firefight.app.session.session import Session
from firefight.app.web import pages
from firefight.app.web.players import Players
from firefight.rules import Refusal
from firefight.rules.engine.prefill import draft_of, drafted_action, prefilled
from firefight.rules.engine.resolve import verbs_of
from firefight.saves.campaigns.seating import Seating
from firefight.saves.files.reading import read_shipped
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from firefight.themes import loader

THEME = loader.load(loader.SHIPPED / "neon.toml", read_shipped)
OWN_COUNTS = re.compile(
    r"hit \d+ of \d+|the \d+ successes, those on the \d+ pool dice|roll \d+d6|\d+ (Karma|wound|stun|rounds)"
    r"|buys 1|without the .\d+"
)
"""The only numbers that a question may hold."""
FIGHTS = {
    "house": ("heist", "cyberpunk", ()),
    "vehicles": ("getaway", "cyberpunk", ()),
    "tower": ("tower", "cyberpunk", ("place crew lobby",)),
    "laboratory": ("laboratory", "shadowrun", ("set fight tests dice",)),
    "book": ("heist", "cyberpunk-2020", ()),
    "diceless": ("extraction", "shadowrun", ()),
    "no dice": ("warehouse", "shadowrun", ("set fight tests no-dice",)),
    "dice": ("warehouse", "shadowrun", ("set fight tests dice",)),
}


class Evening:
    """A GM and a table of players who all act at random, with an eavesdropper on every link."""

    def __init__(self, folder, example, rules, commands, random):
        text = re.sub(r'(?m)^rules = ".*"', f'rules = "{rules}"', prep_files.example(example).read_text("utf-8"))
        (folder / "prep.toml").write_text(text, "utf-8")
        encounter = prep_files.load(folder / "prep.toml").encounter
        mook = next(who for who in encounter.combatants if not who.crew and who.is_person)
        lurkers = [evolve(mook, name=f"Zq {n}", id=f"zq-{n}", letter=f"Z{n}", group="", hidden=True) for n in "ABC"]
        everyone = [evolve(who, notes="zq note") for who in (*encounter.combatants, *lurkers)]
        encounter = evolve(encounter, combatants=tuple(everyone), seed=random.randrange(999))
        self.session, self.random, self.asked = (
            Session(Fight.create(folder / "fight.toml", encounter)),
            random,
            Counter(),
        )
        self.players = Players(Seating(folder, rules), lambda: None)
        self.players.follow(self.session)
        self.seats = [self.players.take(name) for name in self.players.seating.crew]
        for line in (*commands, "set fight dice players", "init"):
            self.gm(line)

    def gm(self, line):
        with suppress(Refusal):
            self.session.run(line) if line == "undo" else self.carry_out(parse(self.session.encounter, line))

    def carry_out(self, action):
        while not self.session.attempt(action):
            pending = self.session.pending
            self.eavesdrop()
            for seat in self.seats:
                self.answer(seat)
            for place in pending.open:
                question = pending.questions[place]
                pending.given[place] = [question.answer() if question.sides else question.usual_answer()]
            action = pending.answered([answer for answers in pending.given.values() for answer in answers])

    def answer(self, seat):
        while question := (own := self.players.page(seat).own).question:
            self.asked[question.text] += 1
            words = " ".join((question.text, *question.happening, *question.options.values()))
            for who in self.session.encounter.combatants:
                words = words.replace(who.name, "")
            assert not re.search(r"\d", OWN_COUNTS.sub("", words))
            faces = [str(self.random.randint(1, size)) for size in question.sides]
            ways = [*question.options, "faces", "faces", "total", "successes", "number", "decline", "rest", "app"]
            number = str(self.random.randint(-1, 8))
            filled = {"ticket": [own.ticket], "way": [self.random.choice(ways)], "face": faces, "number": [number]}
            self.sends(self.players.answer, seat, filled)

    def sends(self, send, seat, filled):
        try:
            send(seat, filled)
        except Refusal as refusal:
            self.must_keep_secrets(refusal.cause)

    def propose(self, seat):
        own, pick = self.players.page(seat).own, self.random.choice
        offer = pick([*own.offers[:3] * 3, *own.offers])
        filled = {"ticket": [own.ticket], "offer": [offer.label]}
        self.sends(self.players.propose, seat, filled | {"targets": ["Zq"], "target": ["#ZA"]})
        for blank in offer.blanks:
            anything = str(pick(blank.options or blank.numbers or ["ducks"]))
            filled[blank.name] = [anything if self.random.random() < 0.3 else blank.usual or anything * blank.required]
        self.sends(self.players.propose, seat, filled)
        self.eavesdrop()
        if own.name not in self.session.proposals:
            return
        action, encounter = self.session.proposals.pop(own.name).action, self.session.encounter
        verb = verbs_of(encounter.rules)[action.verb]
        with suppress(Refusal):
            self.carry_out(drafted_action(verb, prefilled(verb, draft_of(encounter, action.args))))

    def play(self):
        pick, everyone = self.random.choice, self.session.encounter.combatants
        theirs, ours = (pick([who for who in everyone if who.crew == crew]).tag for crew in (False, True))
        ready = [seat for seat in self.seats if self.players.page(seat).own.offers]
        if ready and self.random.random() < 0.6:
            self.propose(pick(ready))
        else:
            lines = [f"attack {theirs} {ours}", f"attack {ours} {theirs}", f"attack #Z{pick('ABC')} {ours}", "next"] * 3
            lines += [f"{verb} {theirs} {ours}" for verb in ("grapple", "cast", "power", "blast", "ambush")]
            lines += [f"hide {theirs}", f"check {ours} body vs 9", "note zq", "roll 3d6", "undo", *["next"] * 4]
            self.gm(pick(lines))
        self.eavesdrop()

    def must_keep_secrets(self, text):
        encounter = self.session.encounter
        for who in encounter.combatants:
            assert not (who.off_the_record and re.search(rf"\b{re.escape(who.name)}\b", text)), who.name
        assert "zq note" not in text
        for zone in encounter.zones:
            assert zone.seen or not re.search(rf"\b{zone.name}\b", without_devices(encounter, text)), zone.name

    def eavesdrop(self):
        said = wire(self.players)
        self.must_keep_secrets(said)
        twin = Players(self.players.seating, lambda: None)
        twin.follow(with_other_secrets(self.session))
        for seat in self.seats:
            twin.sit(seat)
        twin.session.proposals = dict(self.session.proposals)
        assert wire(twin) == said


def without_devices(encounter, text):
    """A door that the crew has found may be called after the zone behind it."""
    for device in encounter.devices:
        text = text.replace(device.name, "")
    return text


def wire(players):
    said = []
    for link in (players.seating, *players.seating.seats):
        page = players.page(link)
        said += [json.dumps(pages.as_json(page)), pages.whole(page, "link", pages.Parts().of(page, "link", THEME))]
    return "\n".join(said)


def with_other_secrets(session):
    """The same fight as the players know it. If they are sent the same, they have learnt none of what differs."""

    def disguised(who):
        if who.crew:
            return evolve(who, notes="")
        numbers = {
            name: {word: value + 3 for word, value in getattr(who, name).items()} for name in ("stats", "skills")
        }
        weapons = tuple(evolve(weapon, name=f"{weapon.name} x", shots=99) for weapon in who.weapons[:1])
        grips = tuple(held for held in who.conditions if held.source)
        dropped = any(weapon.dropped for weapon in who.weapons)
        gear = {"weapons": who.weapons if dropped else weapons, "armor": (), "items": (), "conditions": grips}
        gear = {} if who.down else gear | {"wounds": min(who.wounds, 1), "stun": min(who.stun, 1), "alerted": True}
        return evolve(who, name=who.name + "x" * who.secret, notes="", **numbers, **gear)

    encounter, pending = session.encounter, session.pending
    systems = [
        one if one.revealed else evolve(one.harder(3), tally=one.tally + 7, trace=9, ice=(), plan=(), achieved=())
        for one in encounter.systems
    ]
    other = evolve(encounter, combatants=tuple(map(disguised, encounter.combatants)), systems=tuple(systems), seed=0)
    if pending:
        questions = tuple(question._replace(text="") for question in pending.questions)
        pending = SimpleNamespace(questions=questions, open=pending.open, ticket=pending.ticket)
    return SimpleNamespace(encounter=other, fight=session.fight, pending=pending, proposals={}, turned_down={})


@pytest.mark.parametrize("fight", FIGHTS)
def test_no_secret_reaches_the_wire(fight):
    asked = Counter()

    @settings(max_examples=2, phases=["generate"])
    @given(st.randoms(use_true_random=True))
    def evening(random):
        with TemporaryDirectory() as folder:
            table = Evening(Path(folder), *FIGHTS[fight], random)
            for _ in range(30):
                table.play()
            table.session.fight.close()
        asked.update(table.asked)

    evening()
    assert len(asked) > 1, asked
