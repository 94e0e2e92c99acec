"""Changing an earlier action, and running the later ones again with the dice that were recorded."""

import re
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from firefight.app.session import commands
from firefight.rules.commands.replay import PASSED_OVER, moment_of, replay
from firefight.rules.engine.action import Action
from firefight.rules.engine.questions import OFFERS, Answer, Question, Unanswered
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Line, Report, line_text
from firefight.rules.fight.roster import find_group
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, matching, whole_number
from firefight.saves.store.changes import transplanted
from firefight.saves.store.differences import ResolvedAction, in_words
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import LOST, Step
from firefight.saves.store.progress import Progress, Work, finished
from firefight.saves.store.snapshot import Bookmark

DROP = "drop"
_SAME_SHEETS = {"count", "init", "side", "reserve", "hidden", "update", "zone", "alerted"}
"""Options of `add` that leave the sheets that it recorded good."""


_TURN_VERBS = ("next", "settle", "init", "hold", "step-in")


class Amendment(NamedTuple):
    number: int
    commands: Mapping[int, str]
    """New commands by step number: the amended step's, and any for later steps. `drop` leaves one out."""
    answers: Mapping[int, tuple[Answer, ...]] = {}
    """What the table has answered so far, by step number."""
    reroll: bool = False
    move: int = 0
    """In a step that the tactics played: which of its moves is changed, counting from 1. With 0, its attacks are."""


class Table(NamedTuple):
    """Who is there to answer what an amendment newly needs."""

    present: bool = False
    ask: bool = False
    seated: Collection[str] = ()


NOBODY = Table()


class Impossible(Refusal):
    """A later action can no longer be done."""

    def __init__(self, step: Step, refusal: Refusal) -> None:
        super().__init__(
            f"Step {step.number} ({step.command or 'an edit'}) is no longer possible: {refusal.cause}",
            [f"To leave it out, add drop={step.number} to the amend command."],
        )
        self.step = step


class NeedsAnswers(Unanswered):
    def __init__(self, number: int, unanswered: Unanswered) -> None:
        super().__init__(unanswered.questions)
        self.so_far = unanswered.so_far
        self.number = number


class WorkedOutAmendment(NamedTuple):
    of: Encounter
    """The fight as it stood when this was worked out."""
    start: Encounter
    place: Bookmark
    redone: list[ResolvedAction]
    summary: ResolvedAction

    def commit(self, fight: Fight) -> Work[Step]:
        fight.must_still_be(self.of)
        return fight.rewrite(self.start, self.place, self.redone, self.summary)


def read_amendment(fight: Fight, text: str) -> Amendment:
    """`3 cover=10`, `3 attack rook vex`, or `3 drop`; with `drop=5,6` for later steps to leave out."""
    dropped = re.search(r"\s+drop=([\d,]+)$", text, re.I)
    word, _, command = text[: dropped.start() if dropped else None].strip().partition(" ")
    if not command.strip():
        raise Refusal("amend needs a step and its new command, such as: amend 3 cover=10")
    step, _, move = word.lstrip("#").partition(".")
    number = whole_number(step)
    if -fight.place.step <= number < 0:
        number += fight.place.step + 1
    drops = {whole_number(later): DROP for later in (dropped[1].split(",") if dropped else ()) if later}
    command = DROP if command.strip().casefold() == DROP else command.strip()
    return Amendment(number, {**drops, number: command}, move=whole_number(move or 0))


def read_reroll(fight: Fight, dice: str) -> Amendment:
    step = finished(rewound(fight, fight.place.step))[0][0].step if fight.place.step else None
    if step is None or not any(answer.dice for answer in step.answers):
        raise Refusal("The last action rolled no dice. Use amend for an earlier one.")
    if dice and not dice.startswith("@"):
        raise Refusal("reroll takes only real dice, such as @attack=6,3. Use amend to change the command.")
    return Amendment(step.number, {step.number: dice} if dice else {}, reroll=True)


def dice_of(step: Step) -> str:
    """The dice that a step recorded, as a command gives them: `@attack=6,3 @damage==11`."""
    rolls: dict[str, list[str]] = {}
    for answer in step.answers:
        if answer.dice:
            is_a_total = len(answer.faces) == 1 and not re.fullmatch(r"1d\d+", answer.dice)
            faces = f"={answer.faces[0]}" if is_a_total else ",".join(map(str, answer.faces))
            rolls.setdefault(answer.kind, []).append(answer.choice or faces)
    if not rolls:
        raise Refusal("That step rolled no dice. Amend it in its form, or as text.")
    return " ".join(f"@{kind}={','.join(faces)}" for kind, faces in rolls.items())


def _must_have_step(fight: Fight, number: int) -> None:
    if not 1 <= number <= fight.place.step:
        span = (
            f"Give 1 to {fight.place.step}, as the log numbers them."
            if fight.place.step
            else "Nothing has been done yet."
        )
        raise Refusal(f"There is no step {number}. {span}")


class Played(NamedTuple):
    """A step, between the states that it was taken in."""

    step: Step
    before: Encounter
    after: Encounter


def rewound(fight: Fight, number: int) -> Work[tuple[list[Played], list[Line]]]:
    """The steps from `number` on, oldest first, and the headlines of any amendments among them."""
    _must_have_step(fight, number)
    state = fight.encounter
    played: list[Played] = []
    amendments: list[Line] = []
    for step in takewhile(lambda step: step.parent != LOST, fight.story()):
        if step.follows is not None:
            amendments += [line for line in step.report.lines if line.depth == HEADLINE]
            continue
        played.append(Played(step, step.applied_to(_with_its_dice_counter(state, step), backward=True), state))
        state = played[-1].before
        if step.number == number:
            return played[::-1], amendments
        yield Progress(f"Going back to step {number}", len(played), fight.place.step - number + 1)
    raise Refusal(f"The history no longer reaches back to step {number}. Use set instead.")


def _with_its_dice_counter(state: Encounter, step: Step) -> Encounter:
    """The counter never goes back, so it is ahead of the story if an amendment has left the last roll out."""
    rolls = next((change.get("new", 0) for change in step.changes if change["at"] == "fight.rolls"), state.rolls)
    return state if rolls == state.rolls else changed(state, rolls=rolls)


def work_out_amendment(
    fight: Fight, amendment: Amendment, shelves: Shelves, table: Table = NOBODY
) -> Work[WorkedOutAmendment]:
    now = fight.encounter
    later, earlier_notes = yield from rewound(fight, amendment.number)
    first, start, _ = later[0]
    if stray := amendment.commands.keys() - {played.step.number for played in later}:
        raise Refusal(f"Step {min(stray)} is not one of steps {first.number} to {fight.place.step}, which run again.")

    # Recorded dice do not move the app's counter, so new dice must start beyond all that were used.
    state, redone, notes = evolve(start, rolls=now.rolls), [], []
    keeps_turns = not _changes_the_turns(first, amendment.commands.get(first.number, ""))
    total, to_come = len(later), deque(later)
    del later  # each old state is let go as its new one is made
    while to_come:
        yield Progress("Playing the later steps again", total - len(to_come), total)
        played = to_come.popleft()
        step = played.step
        if amendment.commands.get(step.number) == DROP and not (step is first and amendment.move):
            notes.append(Line(f"Step {step.number} is left out", outcome=step.command, tone="warning"))
            continue
        try:
            resolved, fresh = _again(
                state, played, amendment, shelves, table, keeps_turns=keeps_turns, is_last=not to_come
            )
        except Unanswered as unanswered:
            raise NeedsAnswers(step.number, unanswered) from None
        except Refusal as refusal:
            raise refusal if step.number in amendment.commands else Impossible(step, refusal) from None
        notes += _differences(step, resolved, () if amendment.reroll else fresh)
        redone.append(resolved)
        state = resolved.encounter

    said = in_words(now, state)
    outcome = [Line("Now", outcome=text, tone="note") for text in said] or [Line("The fight stands as it did")]
    command = "left out" if amendment.commands.get(first.number) == DROP else redone[0].command
    what = "Rerolled" if amendment.reroll else "Amended"
    headline = Line(f"{what} step {first.number}", outcome=command, tone="note", depth=HEADLINE)
    summary = ResolvedAction(
        state, Report((*earlier_notes, headline, *notes, *outcome)), f"{what.lower()} {first.number}"
    )
    return WorkedOutAmendment(now, start, Bookmark(first.parent, first.before), redone, summary)


def _changes_the_turns(step: Step, command: str) -> bool:
    """Whether the GM took out a step that passed the turn, so that the later turns are meant to move."""
    verb, word = step.command.partition(" ")[0], command.partition(" ")[0].casefold()
    return verb in _TURN_VERBS and bool(word) and not (_is_options(command) or verb.startswith(word))


def _again(
    state: Encounter,
    played: Played,
    amendment: Amendment,
    shelves: Shelves,
    table: Table,
    *,
    keeps_turns: bool,
    is_last: bool,
) -> tuple[ResolvedAction, tuple[Question, ...]]:
    step = played.step
    command, is_first = amendment.commands.get(step.number, ""), step.number == amendment.number
    if not (is_first or command) and step.format > 1 and changed(state, rolls=played.before.rolls) == played.before:
        # The amendment has made no difference by now, so the step comes out as it did.
        after = changed(played.after, rolls=state.rolls)
        return ResolvedAction(after, step.report, step.command, step.answers, step.entries, step.moves), ()
    if not step.command and not command:
        return ResolvedAction(transplanted(played.before, played.after, state), step.report), ()
    recorded = tuple(answer for answer in step.answers if not (amendment.reroll and answer.dice))
    entries, action = step.entries, _amended_action(state, step, command, amendment.move if is_first else 0)
    if command and step.command and not action.moves:
        old = commands.parse(state, step.command)
        recorded = _for_new_names(old, action, recorded, state)
        altered = {name for name in {*old.args, *action.args} if old.args.get(name) != action.args.get(name)}
        entries = entries if altered <= _SAME_SHEETS else ()
    action = evolve(action, answers=recorded + amendment.answers.get(step.number, ()), entries=entries)
    # A new order of initiative starts with whoever is now first.
    decides_afresh = action.verb in (*_TURN_VERBS, "auto") and not action.moves
    ends_as_before = keeps_turns and not (is_first and (decides_afresh or not step.moves))
    outcome = replay(
        state,
        action,
        played.before if keeps_turns else None,
        played.after if ends_as_before else None,
        strict=bool(command),
        is_idle=action.verb in ("next", "settle") or (not command and _played_nothing(step)),
        # With no later action to keep in place, nobody need lose a turn that the amendment has given back.
        onward=is_first and is_last and bool(action.moves) and moment_of(played.before) != moment_of(played.after),
        # A step that is only played again has kept what it took from the library, and takes nothing more.
        shelves=shelves if command else None,
        asking=table.ask,
        # A defender who had no say the first time, as in a script, is not asked now.
        at_the_table=table.present and (is_first or any(answer.kind in OFFERS for answer in step.answers)),
        seated=table.seated if amendment.reroll else (),
    )
    return commands.as_resolved(outcome), outcome.fresh


def _played_nothing(step: Step) -> bool:
    """Whether the tactics only waited. Format 1 did not record their moves, so there the headlines tell."""
    has_only_notes = all(line.tone in ("note", "round") for line in step.report.lines if line.depth == HEADLINE)
    return step.command.startswith("auto") and not step.moves and (step.format > 1 or has_only_notes)


def _amended_action(state: Encounter, step: Step, command: str, number: int) -> Action:
    """In a step that the tactics played, the command is for one of its moves, or for its attacks."""
    if number and not 0 < number <= len(step.moves):
        raise Refusal(f"Step {step.number} has {counted(len(step.moves), 'move')} by tactics. Give just {step.number}.")
    moves = [commands.parse(state, move) for move in step.moves]
    places = [number - 1] if number else _moves_meant(state, moves, command)
    if command and not places:
        return _reworded(state, step.number, step.command, command)
    if command == DROP:
        del moves[number - 1]
        return evolve(commands.parse(state, step.command), moves=tuple(moves)) if moves else Action("next")
    for place in places:
        moves[place] = _reworded(state, step.number, step.moves[place], command)
    faces = moves[places[0]].faces if places else {}
    return evolve(commands.parse(state, step.command), moves=tuple(moves), faces=faces)


def _moves_meant(state: Encounter, moves: Sequence[Action], command: str) -> list[int]:
    """Options are for every attack. A whole command takes the place of the same combatant's first."""
    attacks = [place for place, move in enumerate(moves) if "targets" in move.args]
    if not (command and moves):
        return []
    if _is_options(command):
        return [] if command.casefold().startswith(("who=", "onward=")) else attacks
    new = commands.parse(state, command)
    actors = [who.name for who in find_group(state, str(new.args["who"]))] if "who" in new.args else []
    own = [place for place in (*attacks, *range(len(moves))) if [moves[place].args["who"]] == actors]
    return own[:1] if new.verb != "auto" else []


def _is_options(command: str) -> bool:
    return command[0] == "@" or "=" in command.split()[0]


def _reworded(state: Encounter, number: int, recorded: str, command: str) -> Action:
    """A whole new command, or only options and dice to lay over the old one."""
    if not _is_options(command):
        return commands.parse(state, command)
    if not recorded:
        raise Refusal(f"Step {number} is an edit, and has no options. Give a whole command, or drop.")
    old = commands.parse(state, recorded)
    new = commands.parse(state, f"{old.verb} {command}")
    return evolve(old, args={**old.args, **new.args}, faces=new.faces)


def _for_new_names(old: Action, new: Action, recorded: tuple[Answer, ...], state: Encounter) -> tuple[Answer, ...]:
    """If the amendment changes who acted, hand the recorded dice to the new actor."""
    if old.verb != new.verb or not isinstance(new.args.get("who"), str):
        return recorded
    meant = matching(str(new.args["who"]), [who.name for who in state.combatants])
    actors = {old.args.get("who"), *meant}
    if len(meant) != 1 or len(actors) != 2 or any(answer.who == meant[0] for answer in recorded):
        return recorded
    return tuple(evolve(answer, who=meant[0], by="") if answer.who in actors else answer for answer in recorded)


def _differences(step: Step, resolved: ResolvedAction, fresh: tuple[Question, ...]) -> list[Line]:
    def gist(report: Report) -> str:
        headlines = (line for line in report.lines if line.depth == HEADLINE)
        return "; ".join(line_text(line) for line in headlines if not (step.moves and line.tone in ("note", "round")))

    label = f"Step {step.number}"
    lines = [Line(f"{label} needed a new roll", outcome=f"{q.who}, {q.text}, {dice_name(q.sides)}") for q in fresh[:5]]
    lines += (
        Line(label, outcome=line.text, tone="warning") for line in resolved.report.lines if PASSED_OVER in line.text
    )
    if gist(step.report) != gist(resolved.report):
        lines += [
            Line(f"{label} was", outcome=gist(step.report)),
            Line(f"{label} is now", outcome=gist(resolved.report), tone="note"),
        ]
    return lines
