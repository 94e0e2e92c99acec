"""A player's proposal, as a filled form under the fight. It takes four keys and leaves the GM all the others."""

from collections.abc import Sequence

from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.form import Form, by_letter
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.rows import Row, Span, wrap
from firefight.rules.fight.roster import find_combatant
from firefight.rules.players.offers import MOST_LETTERS, Proposed, why_not
from firefight.rules.schema.errors import printable


class Proposal:
    HINTS = (("enter", "accept"), ("tab", "change"), ("backspace", "turn down"), ("delete", "say why"))

    def __init__(self, view: FightView, player: str, proposed: Proposed) -> None:
        self.view, self.player, self.proposed = view, player, proposed
        self.encounter = view.encounter
        self.taken_up = False
        self.form = _ProposalForm(self) if view.verbs[proposed.action.verb].params else None
        if self.form:
            self.form.widen()

    @property
    def stands(self) -> bool:
        """Whether the player still proposes this."""
        return self.view.session.proposals.get(self.player) == self.proposed

    def answered_by(self, key: str) -> bool:
        """Only what the GM has seen can be accepted, though the player may have changed it since."""
        view, form = self.view, self.form
        if key not in dict(self.HINTS) or (key == "tab" and not form):
            return False
        if not self.stands or view.encounter is not self.encounter:
            return self.player in view.session.proposals
        if key == "backspace":
            self._turn_down(why_not(view.encounter, find_combatant(view.encounter, self.player), self.proposed))
        elif key == "delete":
            view.stack.push(TextPrompt(view.stack, f"Tell {self.player} why not", self._turn_down))
        elif form is None:
            view.start(self.proposed.action.verb)
        else:
            self.taken_up = True
            if key == "tab" or form.missing() or not view.stack.attempt(lambda: view.perform(form.action())):
                view.stack.push(form)
                form.go_to(form.missing() or form.focus)
        return True

    def _turn_down(self, reason: str) -> None:
        if self.stands:
            self.view.session.turned_down[self.player] = printable(reason)[:MOST_LETTERS]
            del self.view.session.proposals[self.player]

    def rows(self, width: int) -> list[Row]:
        heading = [Span(f" {self.player} proposes ", "crew solid")]
        if self.form is None:
            return [[*heading, Span(" to end the turn")]]
        return [heading, *self.form.field_rows(width, None), *self.form.preview_rows(width)]


class _ProposalForm(Form):
    def __init__(self, proposal: Proposal) -> None:
        view, action = proposal.view, proposal.proposed.action
        super().__init__(view, view.verbs[action.verb], by_letter(view.encounter, action))
        self._proposal = proposal

    def heard(self) -> None:
        """The form closes, with anything opened from it, once the player takes the proposal back or changes it."""
        modes = self.stack.modes
        if self in modes and not self._proposal.stands:
            for mode in modes[modes.index(self) :][::-1]:
                mode.close()
            self.stack.push(_TakenBack(self.stack, self._proposal.player))


class _TakenBack(Mode):
    """Keys that were meant for the form must not land on the fight, or accept the next proposal unseen."""

    def __init__(self, stack: ModeStack, player: str) -> None:
        super().__init__(stack)
        self.player = player

    def key(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.close()

    def hints(self) -> Sequence[Hint]:
        return [("enter", "go on")]

    def dock(self, width: int) -> list[Row]:
        return wrap([Span(f"{self.player} took that proposal back. Nothing was done.", "warning bold")], width)


def first_proposal(view: FightView, shown: Proposal | None) -> Proposal | None:
    """Return the proposal on show, or a fresh one if it or the fight has changed. One cancelled midway comes back."""
    proposals = view.session.proposals
    if shown and shown.stands:
        if shown.encounter is view.encounter and not shown.taken_up:
            return shown
        if shown.encounter is not view.encounter and shown.taken_up:
            del proposals[shown.player]
    return next((Proposal(view, player, proposed) for player, proposed in proposals.items()), None)
