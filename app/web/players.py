"""The fight as the players meet it: what each link sees, and the few things that it may do. No HTTP here."""

from collections.abc import Callable, Mapping, Sequence
from hmac import compare_digest
from typing import NamedTuple

from attrs import evolve

from firefight.app.session.session import Session
from firefight.rules.engine.questions import DECLINE, Answer, Question
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import characters, played_with
from firefight.rules.players.offers import Offer, Proposed, looks_over, offers, proposed, why_not
from firefight.rules.players.questions import PlayersQuestion, players_question
from firefight.rules.players.view import OwnConsole, OwnSheet, PlayersView, own_console, own_sheet, players_view
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import whole_number
from firefight.saves.campaigns.campaigns import awaits_the_crew
from firefight.saves.campaigns.seating import Seat, Seating

_LOG_LINES = 24
Filled = Mapping[str, Sequence[str]]
"""A form, as a page sends it."""


class Own(NamedTuple):
    """What only one seat sees."""

    name: str
    sheets: tuple[OwnSheet, ...] = ()
    ticket: str = ""
    """What an answer or a proposal must quote."""
    question: PlayersQuestion | None = None
    offers: tuple[Offer, ...] = ()
    next_action: str = ""
    """A note on the next action, such as its penalty."""
    proposed: str = ""
    turned_down: bool = False
    why_not: str = ""
    """Why their proposal was turned down, or why the rules would now refuse it."""
    console: OwnConsole | None = None
    fight_is_over: bool = False
    """As far as this player knows."""


class Page(NamedTuple):
    """All that a link is ever sent. Every part of it is one of the players' types, or plain words."""

    view: PlayersView | None = None
    """This is None between fights."""
    log: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    """The crew whose dice the table is waiting for."""
    seats: tuple[tuple[str, bool], ...] = ()
    """For the table link: each character, and whether they are taken."""
    own: Own | None = None


class Players:
    def __init__(self, seating: Seating, keep: Callable[[], object]) -> None:
        """`keep` saves the seating."""
        self.seating = seating
        self.session: Session | None = None
        self._keep = keep
        self._came: set[str] = set()
        """The secrets of the seats that have had a page open. A phone that sleeps is still in the game."""
        self._encounter: Encounter | None = None
        self._crew: dict[str, Combatant] = {}
        """The crew, by id."""
        self._common = Page()
        self._sheets: dict[str, Own] = {}
        self._offers: dict[str, tuple[Offer, ...]] = {}
        """Each character's sheets and offers by id, kept until the fight changes."""
        self._moments: dict[str, str] = {}
        """Each character's moment. A proposal lapses when the turn moves on, or once its action is spent."""

    def follow(self, session: Session | None) -> None:
        if self.session:
            self.session.seated, self.session.proposals = frozenset(), {}
        self.session, self._encounter, self._crew, self._common = session, None, {}, Page()
        self.seating.showing, self.seating.crew = "", []
        self.look()
        self._keep()

    def look(self) -> None:
        """Catch up with the fight."""
        if (session := self.session) is None:
            return
        if session.encounter is not self._encounter or str(session.fight.path) != self.seating.showing:
            self._encounter, self._sheets, self._offers = session.encounter, {}, {}
            self._seat_the_crew(session)
            view, is_shown = players_view(session.encounter), not awaits_the_crew(session.encounter)
            self._common = Page(view, tuple(session.fight.players_log(_LOG_LINES))) if is_shown else Page()
            moments = {who.name: _moment(session.encounter, self._view_for(who, view)) for who in self._crew.values()}
            for name, _ in self._moments.items() - moments.items():
                session.proposals.pop(name, None)
                session.turned_down.pop(name, None)
            self._moments = moments
        here = [who for who in self._crew.values() if self.seating.seat(who.name).secret in self._came]
        session.seated = frozenset(one.id for who in here for one in played_with(session.encounter, who))
        for name in session.proposals.keys() - {who.name for who in here}:
            del session.proposals[name]

    def _seat_the_crew(self, session: Session) -> None:
        seating, crew = self.seating, {who.id: who for who in characters(session.encounter)}
        now = [*crew], [who.name for who in crew.values()], session.encounter.campaign or seating.campaign
        if now != ([*self._crew], seating.crew, seating.campaign) or str(session.fight.path) != seating.showing:
            seating.show(session.fight)
            self._keep()
        self._crew = crew

    # Who is asking

    def link(self, secret: str) -> Seat | Seating | None:
        """Every secret is compared, each in constant time."""
        offered, links = secret.encode(errors="replace"), list[Seat | Seating]((self.seating, *self.seating.seats))
        matches = [link for link in links if compare_digest(link.secret.encode(), offered)]
        return matches[0] if matches else None

    def sit(self, seat: Seat) -> None:
        """Mark the seat as in use. The player may have come by a link that the GM handed over."""
        self._came.add(seat.secret)
        if not seat.taken:
            seat.taken = self.seating.used = True
            self._keep()
        self.look()

    def _character(self, seat: Seat) -> Combatant | None:
        return next((who for who in self._crew.values() if who.id in seat.ids), None)

    def _in_sight(self) -> list[Combatant]:
        return [who for who in self._crew.values() if not who.secret]

    def listed(self) -> list[str]:
        """The seats for a screen that players may see."""
        self.look()
        return [who.name for who in self._crew.values() if not who.secret or self.seating.seat(who.name).taken]

    # What they see

    def _view_for(self, who: Combatant, view: PlayersView) -> PlayersView:
        """A character who is hidden from the others still knows when they are up."""
        up = self._encounter and self._encounter.acting == who.id and who.secret
        return view._replace(acting=who.name) if up else view

    def page(self, link: Seat | Seating) -> Page:
        self.look()
        awaited = tuple(who.name for who in self._in_sight() if self._question_for(who))
        if isinstance(link, Seat):
            who, view = self._character(link), self._common.view
            view = self._view_for(who, view) if who and view else view
            return self._common._replace(view=view, awaited=awaited, own=self._own(link))
        seats = tuple((who.name, self.seating.seat(who.name).taken) for who in self._in_sight())
        return self._common._replace(awaited=awaited, seats=seats)

    def _own(self, seat: Seat) -> Own:
        session, view, who = self.session, self._common.view, self._character(seat)
        if not (session and view and who):
            return Own(seat.name)
        if who.id not in self._sheets:
            sheets = tuple(own_sheet(session.encounter, one) for one in played_with(session.encounter, who))
            console, is_over = own_console(session.encounter, who, view), looks_over(session.encounter, who)
            self._sheets[who.id] = Own(who.name, sheets, console=console, fight_is_over=is_over)
        own = self._sheets[who.id]
        if session.pending and (asked := self._question_for(who)):
            return own._replace(ticket=f"{session.pending.ticket}/{asked[0]}", question=asked[1])
        if session.pending:
            return own
        if who.id not in self._offers:
            self._offers[who.id] = offers(session.encounter, who, self._view_for(who, view).acting)
        on_offer = self._offers[who.id]
        waiting = session.proposals.get(who.name)
        return own._replace(
            ticket=self._moments[who.name],
            offers=on_offer,
            next_action=rules_of(session.encounter).next_action(session.encounter, who) if on_offer else "",
            proposed=waiting.in_words() if waiting else "",
            why_not=session.turned_down.get(who.name, "") or self._refusal_of(who, waiting),
            turned_down=who.name in session.turned_down,
        )

    def _refusal_of(self, who: Combatant, waiting: Proposed | None) -> str:
        return why_not(self._encounter, who, waiting) if waiting and self._encounter else ""

    def _question_for(self, who: Combatant) -> tuple[int, PlayersQuestion] | None:
        """Return the character's open question, with its index among the pending ones."""
        if not (self.session and (pending := self.session.pending)):
            return None
        theirs = {one.id: one for one in played_with(self.session.encounter, who)}
        for place in pending.open:
            question = pending.questions[place]
            if question.asked in theirs and (
                public := players_question(self.session.encounter, theirs[question.asked], question)
            ):
                return place, public
        return None

    # What they do

    def take(self, name: str, phone: str = "", *, as_well: bool = False) -> Seat:
        """A phone may ask again for a seat that it took. It gives up any other, unless it wants this one as well."""
        self.look()
        if name not in (who.name for who in self._in_sight()):
            raise Refusal("That character is not in this fight. Pick another.")
        seat = self.seating.seat(name)
        held = [one for one in self.seating.seats if phone and compare_digest(one.phone.encode(), phone.encode())]
        if seat.taken and seat not in held:
            raise Refusal(f"{name} is taken. If that is you, ask the GM to free the seat.")
        if not (seat.taken or as_well):
            for other in held:
                self.seating.free(other)
        seat.phone = phone
        self.sit(seat)
        return seat

    def leave(self, seat: Seat) -> None:
        self.seating.free(seat)
        self._keep()
        self.look()

    def answer(self, seat: Seat, filled: Filled) -> None:
        self.sit(seat)
        who, pending = self._character(seat), self.session and self.session.pending
        asked = self._question_for(who) if who else None
        if not (pending and asked and _first(filled, "ticket") == f"{pending.ticket}/{asked[0]}"):
            raise Refusal("That question is closed: it has been answered already, or the GM took it back.")
        pending.given[asked[0]] = [evolve(_read_answer(pending.questions[asked[0]], filled), by="player")]

    def propose(self, seat: Seat, filled: Filled) -> None:
        """A form that names no offer withdraws the player's proposal."""
        self.sit(seat)
        own, wanted = self._own(seat), _first(filled, "offer")
        if not (self.session and own.offers and _first(filled, "ticket") == own.ticket):
            raise Refusal("The fight has moved on. Look again, and propose when you are up.")
        offer = next((offer for offer in own.offers if offer.label == wanted), None)
        if offer and (who := self._character(seat)):
            self.session.proposals[own.name] = proposed(self.session.encounter, who, offer, filled)
        elif wanted:
            raise Refusal("That is not on offer now. Pick again.")
        else:
            self.session.proposals.pop(own.name, None)
        self.session.turned_down.pop(own.name, None)


def _first(filled: Filled, name: str) -> str:
    return next(iter(filled.get(name, ())), "")


def _read_answer(question: Question, filled: Filled) -> Answer:
    """The refusals of a `Question` name only its dice."""
    way, number = _first(filled, "way"), _first(filled, "number")
    if question.options:
        if way in question.options:
            return question.answer(choice=way)
    elif not number and way in ("number", "total", "successes"):
        raise Refusal("Pick a number first.")
    elif question.numbers:
        if way == "number":
            return question.counting(whole_number(number))
    elif way == "faces" and len(faces := filled.get("face", ())) == len(question.sides):
        return question.answer(question.checked_faces([*map(whole_number, faces)]))
    elif way == "total":
        return question.answer(question.checked_total(whole_number(number)))
    elif way == "successes" and question.successes_will_do:
        return question.counting(whole_number(number))
    elif way == "decline" and question.may_decline:
        return question.answer(choice=DECLINE)
    elif way == "rest" and question.more:
        return question.leave_the_rest()
    elif way == "app":
        return question.answer()
    raise Refusal("That does not answer the question. Give every die, or pick one of the buttons.")


def _moment(encounter: Encounter, view: PlayersView) -> str:
    up = (who for who in encounter.combatants if who.crew and who.name == view.acting)
    return f"{view.round}/{view.phase}/{view.acting}/{sum(turn.actions for who in up for turn in who.turns)}"
