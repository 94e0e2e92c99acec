"""A player's proposal, as a filled form under the fight. It takes three keys and leaves the GM all the others."""

from firefight.app.screen.fight.form import Form, by_letter
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span
from firefight.rules.engine.action import Action


class Proposal:
    HINTS = (("enter", "accept"), ("tab", "change"), ("backspace", "turn down"))

    def __init__(self, view: FightView, player: str, action: Action) -> None:
        self.view, self.player, self.action = view, player, action
        self.encounter = view.encounter
        self.taken_up = False
        verb = view.verbs[action.verb]
        self.form = Form(view, verb, by_letter(self.encounter, action)) if verb.params else None
        if self.form:
            self.form.widen()

    def answered_by(self, key: str) -> bool:
        """Only what the GM has seen can be accepted, though the player may have changed it since."""
        view, form, proposals = self.view, self.form, self.view.session.proposals
        if key not in dict(self.HINTS) or (key == "tab" and not form):
            return False
        if proposals.get(self.player) != self.action or view.encounter is not self.encounter:
            return self.player in proposals
        if key == "backspace":
            view.session.turned_down.add(self.player)
            del proposals[self.player]
        elif form is None:
            view.start(self.action.verb)
        else:
            self.taken_up = True
            if key == "tab" or form.missing() or not view.stack.attempt(lambda: view.perform(form.action())):
                view.stack.push(form)
                form.go_to(form.missing() or form.focus)
        return True

    def rows(self, width: int) -> list[Row]:
        heading = [Span(f" {self.player} proposes ", "crew solid")]
        if self.form is None:
            return [[*heading, Span(" to end the turn")]]
        return [heading, *self.form.field_rows(width, None), *self.form.preview_rows(width)]


def first_proposal(view: FightView, shown: Proposal | None) -> Proposal | None:
    """Return the proposal on show, or a fresh one if it or the fight has changed. One cancelled midway comes back."""
    proposals = view.session.proposals
    if shown and proposals.get(shown.player) == shown.action:
        if shown.encounter is view.encounter and not shown.taken_up:
            return shown
        if shown.encounter is not view.encounter and shown.taken_up:
            del proposals[shown.player]
    return next((Proposal(view, player, action) for player, action in proposals.items()), None)
