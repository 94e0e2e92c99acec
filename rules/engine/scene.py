"""An action in progress: the encounter so far, the dice cup, and the report being written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from attrs import evolve

from firefight.rules.engine.action import Action
from firefight.rules.engine.forecast import Forecast, Foreseen, Odds
from firefight.rules.engine.questions import Answer, DiceCup, Question, Unanswered
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import Event
from firefight.rules.fight.house import Facts
from firefight.rules.fight.report import DETAIL, FOLDED, HEADLINE, Line, News, Report, Score, Term, Tone
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.site import Device
from firefight.rules.fight.systems import System
from firefight.rules.fight.triggers import Upshot
from firefight.rules.schema.documents import Document, Shelves, plain
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.reader import read
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, spoken

T = TypeVar("T")
C = TypeVar("C", bound=Combatant)
Y = TypeVar("Y", bound=System)
S = TypeVar("S", bound=Settings)
UNSEEN = "someone unseen"


class Noise(NamedTuple):
    who: Combatant
    why: str
    loud: bool = False
    """It is heard in the zones next door too."""
    victims: Sequence[Combatant] = ()


def _is_a_hurt_friend(who: Combatant) -> bool:
    return who.crew and who.hurt and not who.secret


class Scene(Generic[C, Y, S]):
    """A scene is a working copy. The encounter that it starts from is never touched.

    Combatants are frozen, so one that a rule holds goes stale when it changes: `change` returns the new
    value, and `now` fetches it.
    """

    def __init__(
        self,
        encounter: Encounter,
        cup: DiceCup,
        *,
        asking: bool = False,
        at_the_table: bool = False,
        previewing: bool = False,
        unread: bool = False,
        shelves: Shelves | None = None,
        entries: Sequence[Document] = (),
        seated: Collection[str] = (),
    ) -> None:
        self.encounter = encounter
        self.cup = cup
        self.shelves = shelves
        self.entries = list(entries)
        """Combatants or systems that the action brings with it, as plain data."""
        self.seated = seated
        """The ids of those whose players answer for themselves."""
        self.previewing = previewing
        self.unread = unread
        """A fight is being played out: nobody is asked, and of the report only the wounds are kept."""
        self.alongside: tuple[Term, ...] | None = None
        """While two actions go together, the other one's modifiers."""
        self.shared_cost: int | None = None
        """What the first of the two was charged, since together they count as one."""
        self.to_follow: list[Any] = []
        """What a rule has left for its rule set's `after_action`."""
        self.at_the_table = at_the_table
        """The players are there, so a choice that is not asked takes its usual answer, and not just the sheet's."""
        self.anyway = False
        """The GM has overruled whatever makes the action impossible."""
        self.range_given = False
        """The GM has given the range, which overrules walls and doors."""
        self.doing: dict[str, Any] = {}
        """The command in hand, as a house rule about the cost of actions reads it."""
        self.triggered: list[tuple[Upshot, Combatant, Facts]] = []
        """The triggers and rows that have been set off, to be carried out when the action is over."""
        self.is_in_a_trigger = False
        self.stray_chance = 0.0
        """For a preview: how many of the misses hit a hostage."""
        self.noises: list[Noise] = []
        """What the action has done that the unalerted may notice, once it is over."""
        self.happening = ""
        """The attack that is under way, in words for the players."""
        self.befell: dict[str, str] = {}
        """What it has done to each of the crew so far, by their ids."""
        self._start = encounter
        self.cameras_look = False
        """Someone has moved, or a round has gone by."""
        self.unhurried = False
        """The action is not counted, since there is nobody left to fight."""
        self.moves: list[Action] = []
        """What the tactics have done in this action."""
        self._reported = encounter
        """The fight as it stood when a headline last reported harm."""
        self.lines: list[Line] = []
        self._asking = asking
        self._news: list[News] = []
        self.scores: list[Score] = []
        self._places: dict[str, int] = {}
        """Where each id was last found in the roster."""

    # The state

    @property
    def settings(self) -> S:
        return self.encounter.settings  # type: ignore[return-value]

    @property
    def combatants(self) -> tuple[C, ...]:
        return self.encounter.combatants  # type: ignore[return-value]

    def now(self, who: Combatant) -> C:
        everyone, wanted = self.encounter.combatants, who.id
        try:
            if (found := everyone[self._places[wanted]]).id == wanted:
                return found  # type: ignore[return-value]
        except LookupError:
            pass
        self._places = {one.id: place for place, one in enumerate(everyone)}
        return cast(C, self.encounter.combatant(wanted))

    def system(self, system_id: str | None) -> Y:
        return cast(Y, self.encounter.system(system_id))

    def stocked(self, shelf: str) -> list[str]:
        """The names on a shelf of the library."""
        return [str(entry["name"]) for entry in self.shelves(shelf).values()] if self.shelves else []

    def off_the_shelf(self, kind: type[T], name: str) -> T | None:
        """The step keeps a copy, so that an amendment finds the same numbers whatever becomes of the library."""
        if not self.entries and key(name) in map(key, self.stocked(getattr(kind, "SHELF", ""))):
            self.entries = [plain(read(kind, name, self.shelves))]
        return cast(T, read(kind, self.entries[0])) if self.entries else None

    def update(self, **changes: Any) -> None:
        self.encounter = changed(self.encounter, **changes)

    def put(self, *sheets: C) -> None:
        everyone = list(self.encounter.combatants)
        for who in sheets:
            if self.now(who):
                everyone[self._places[who.id]] = who
        self.encounter = changed(self.encounter, combatants=tuple(everyone))

    def change(self, who: Combatant, **changes: Any) -> C:
        old = self.now(who)
        for name, value in changes.items():
            if getattr(old, name) != value:
                self.put(new := changed(old, **changes))
                return new
        return old  # the same object, so that caches of its text and its panel still hold

    def change_system(self, system: System, **changes: Any) -> Y:
        new = evolve(self.system(system.id), **changes)
        self.update(systems=tuple(new if old.id == new.id else old for old in self.encounter.systems))
        return new

    def change_device(self, device: Device, **changes: Any) -> None:
        devices = (evolve(one, **changes) if one.name == device.name else one for one in self.encounter.devices)
        self.update(devices=tuple(devices))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If this part is refused, it leaves no trace in the state or the report."""
        encounter, lines, news, scored = self.encounter, [*self.lines], [*self._news], len(self.scores)
        reported, heard, triggered = self._reported, len(self.noises), [*self.triggered]
        try:
            yield
        except Refusal:
            self.encounter, self.lines, self._news, self.scores = encounter, lines, news, self.scores[:scored]
            self._reported, self.noises[heard:], self.triggered = reported, [], triggered
            raise

    # Asking

    def roll(
        self,
        who: Combatant | System | None,
        kind: str,
        sides: Sequence[int],
        text: str,
        *,
        total_will_do: bool = False,
        may_decline: bool = False,
        more: int = 0,
        aloud: str = "",
        goes_on: bool = False,
    ) -> tuple[int, ...]:
        """The faces; or the total alone where that will do; or nothing for a declined reroll."""
        if not sides or self.unread:
            return self.cup.throw(sides)
        question = Question("", kind, text, tuple(sides), total_will_do, may_decline, more=more, aloud=aloud)
        return self._answer(who, question._replace(goes_on=goes_on)).faces

    def roll_for_successes(
        self, who: Combatant | System, kind: str, sides: Sequence[int], text: str, aloud: str = ""
    ) -> Answer:
        """The answer holds the faces, or the `number` of successes where the table has counted them."""
        if self.unread:
            return Answer(who.name, kind, faces=self.cup.throw(sides))
        return self._answer(who, Question("", kind, text, tuple(sides), successes_will_do=True, aloud=aloud))

    def _answer(self, who: Combatant | System | None, question: Question) -> Answer:
        if self.previewing:
            raise Foreseen(Forecast(tuple(self.lines)))
        question = self._put_to(who, question)
        signed = question.asked in self.seated and self._has_real_dice(who, question.kind)
        return self.cup.roll(question, ask=self.rolls_real_dice(who, question.kind), signed=signed)

    def _put_to(self, who: Combatant | System | None, question: Question) -> Question:
        asked = who.id if isinstance(who, Combatant) else ""
        own = self.befell.get(asked) or self._just_taken(asked)
        friends = (self._just_taken(one.id) for one in self.combatants if one.id != asked and _is_a_hurt_friend(one))
        happening = tuple(filter(None, (self.happening, own, *friends)))
        return self.cup.numbered(question._replace(who=who.name if who else "GM", asked=asked, happening=happening))

    def _just_taken(self, who_id: str) -> str:
        """An action may hold several attacks, and a phone's sheet shows none of them until it is over."""
        was, now = self._start.combatant(who_id), self.encounter.combatant(who_id)
        harm = was and now and now.crew and now.harm_since(was)
        return f"Just now, {was.name}: {harm}" if was and harm else ""

    def name_aloud(self, who: Combatant) -> str:
        """A question does not name anyone who was hidden when the action began, since it may yet be cancelled."""
        was = who if self.unread else self._start.combatant(who.id)
        return who.name if was and not was.secret else UNSEEN

    def number(
        self, who: Combatant, kind: str, text: str, numbers: range, usual: int, *, ask: bool = True, aloud: str = ""
    ) -> int:
        """Ask for one of the numbers. The usual one is taken when nobody is asked."""
        if self.unread:
            return usual
        question = self._put_to(who, Question("", kind, text, numbers=numbers, usual=usual, aloud=aloud))
        return usual if len(numbers) < 2 else self.cup.number(question, ask=ask and self._asking)

    def roll_together(
        self, rolls: Sequence[tuple[C, Sequence[int]]], kind: str, text: str, *, total_will_do: bool
    ) -> list[tuple[int, ...]]:
        """Rolls that the table makes all at once, and so is asked for all at once."""
        results: list[tuple[int, ...]] = []
        missing: list[Question] = []
        for who, sides in rolls:
            try:
                results.append(self.roll(who, kind, sides, text, total_will_do=total_will_do))
            except Unanswered as unanswered:
                missing += unanswered.questions
        if missing:
            raise Unanswered(missing)
        return results

    def choose(
        self, who: Combatant, kind: str, text: str, options: Mapping[str, str], *, aloud: str = "", advised: str = ""
    ) -> str:
        """Ask for one of the options. The first is taken when nobody can be asked."""
        question = self._put_to(who, Question("", kind, text, options=options, aloud=aloud, advised=advised))
        return self.cup.choose(question, ask=self._asking)

    def offer(self, who: Combatant, question: Question, *, ask: bool) -> Answer | None:
        """A defender's choice, or None to leave it to their sheet, as a script does.

        An answer for `always` goes on the sheet as a standing choice, in the field that the question names.
        """
        if self.unread:
            return None
        question = self._put_to(who, question._replace(standing="") if who.id in self.seated else question)
        offered = ask and self.at_the_table
        answer = self.cup.offered(question, ask=offered and self._asking, usual=offered)
        if answer and answer.always and question.standing:
            choice = answer.choice if question.options else answer.number
            self.change(who, **{question.standing: choice})
            self.say(f"{who.name}'s standing choice is now {spoken(question.standing)} {choice}", tone="note")
        return answer

    def rolls_real_dice(self, who: Combatant | System | None, kind: str) -> bool:
        return self._asking and self._has_real_dice(who, kind)

    def _has_real_dice(self, who: Combatant | System | None, kind: str) -> bool:
        settings = self.settings
        if settings.real_rolls and kind not in settings.real_rolls:
            return False
        if isinstance(who, Combatant) and who.dice:
            return who.dice == "table"
        return settings.dice == "table" or (settings.dice == "players" and isinstance(who, Combatant) and who.crew)

    def foresee(self, *lines: Line, odds: Callable[[], Odds], modifiers: tuple[Term, ...] = ()) -> None:
        """A preview ends here, with these lines and the warnings so far."""
        if self.previewing:
            warnings = [line for line in self.lines if line.tone == "warning"]
            raise Foreseen(Forecast((*lines, *warnings), partial(self._with_strays, odds), modifiers))

    def _with_strays(self, work_out: Callable[[], Odds]) -> Odds:
        odds = work_out()
        return {**odds, "hostage": (1 - odds["success"]) * self.stray_chance} if self.stray_chance else odds

    # The report

    def headline(self, text: str, tone: Tone = "plain", outcome: str = "") -> int:
        if not self.unread:
            self.report_harm()
            self.lines.append(Line(text, outcome=outcome, tone=tone, depth=HEADLINE))
        return len(self.lines) - 1

    def conclude(self, headline: int, outcome: str, tone: Tone) -> None:
        if not self.unread:
            self.lines[headline] = evolve(self.lines[headline], outcome=outcome, tone=tone)
            if tone in ("wound", "stun"):
                self.harm_is_reported()

    def harm_is_reported(self) -> None:
        self._reported = self.encounter

    def report_harm(self) -> None:
        """Whatever has harmed someone on the side, such as a save as their turn begins, gets a headline of its own."""
        earlier, self._reported = self._reported.combatants, self.encounter
        if earlier is not self.combatants:
            before = {who.id: who for who in earlier}
            for who in self.combatants:
                if (was := before.get(who.id, who)) is not who and (harm := who.harm_since(was)):
                    self.lines.append(Line(who.name, outcome=harm, tone="wound", depth=HEADLINE))

    def cannot(self, cause: str, remedy: str) -> None:
        """Refuse what cannot be done, unless the GM has overruled that."""
        if not self.anyway:
            raise Unable(f"{cause}. {remedy}, or overrule it with anyway=yes.")
        if not any(line.text.endswith(cause) for line in self.lines):
            self.warn(f"Overruled: {cause}")

    def give_away(self, who: Combatant) -> None:
        if (now := self.now(who)).hidden or now.unmet:
            self.change(who, hidden=False, unmet=False)
            self.warn(f"This shows {who.name} to the players")

    def say(
        self,
        text: str,
        terms: Sequence[Term] = (),
        against: Sequence[Term] = (),
        outcome: str = "",
        tone: Tone = "plain",
        *,
        folded: bool = False,
    ) -> None:
        if not self.unread:
            self.lines.append(Line(text, tuple(terms), tuple(against), outcome, tone, FOLDED if folded else DETAIL))

    def warn(self, text: str) -> None:
        self.say(text, tone="warning")

    def tell(self, text: str, *about: Combatant, gist: str = "", tag: str = "") -> None:
        """Tell the players, who must hear nothing of anyone that is hidden."""
        if not (self.unread or any(self.now(who).secret for who in about)):
            self._news.append(News(text, (*(who.id for who in about), *filter(None, [tag])), gist))

    def tell_event(self, system: System, event: Event) -> None:
        if event.revealed and event.text:
            self._news.append(News(event.text, (system.mark_of(event),), event.text))

    def score(self, kind: Any, amount: int, by: Combatant | None, to: Combatant | None = None) -> None:
        if amount and (kind == "wounds" or not self.unread):
            secret = any(self.now(who).secret for who in (by, to) if who)
            self.scores.append(Score(kind, amount, by.id if by else "", to.id if to else "", secret))

    def report(self) -> Report:
        self.report_harm()
        return Report(tuple(self.lines), tuple(self._news), tuple(self.scores))


AnyScene = Scene[Any, Any, Any]
