"""Bringing a crew from one fight to the next."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import Mode
from firefight.app.screen.prep.opening import Opener
from firefight.app.screen.rows import Row, Span, padded, rule, styled
from firefight.app.screen.widgets.combatant_panels import Roster
from firefight.app.screen.widgets.log import line_rows
from firefight.app.session import starting
from firefight.app.session.commands import parse
from firefight.rules.commands.downtime import MEANWHILE, STILL_TO_DO
from firefight.rules.engine.action import Action, Outcome
from firefight.rules.engine.questions import Answer, Question, Unanswered
from firefight.rules.engine.resolve import resolve, verbs_of
from firefight.rules.engine.rule_set import game_of, rule_sets
from firefight.rules.engine.verbs import Draft
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Report
from firefight.rules.schema.words import counted
from firefight.saves.campaigns import campaigns
from firefight.saves.campaigns.crews import Passage, with_crew
from firefight.saves.prep import prep_files
from firefight.saves.store.differences import ResolvedAction
from firefight.saves.store.fight import Fight


def _with_every_roll(encounter: Encounter, action: Action) -> Outcome:
    """Nobody can be asked here, so the app rolls, and takes any roll that is offered in place of a failure."""
    while True:
        try:
            return resolve(encounter, action, ask=True)
        except Unanswered as unanswered:
            action = evolve(action, answers=(*action.answers, *map(_left_to_the_app, unanswered.questions)))


def _left_to_the_app(question: Question) -> Answer:
    if "roll" in question.options:
        return question.answer(choice="roll")
    return question.answer() if question.sides else question.usual_answer()


class Downtime(Mode):
    """Between fights: what the crew gets back, with their panels as they will be."""

    hint_rows = 2

    def __init__(self, opener: Opener, fight: Fight, prepared: Path | None = None) -> None:
        """The crew comes from the `fight`. `prepared` is what they go into, if that is known already."""
        super().__init__(opener.stack)
        self.opener, self.fight, self.prepared = opener, fight, prepared
        self.earlier = earlier = fight.encounter
        """The earlier fight's state, after any downtime."""
        self.update = False
        self.offered = game_of(earlier).recoveries
        self.chosen: set[str] = set()
        self._blank = self._empty_fight(earlier.rules)
        self._told = Report()
        """What came of the downtime, for the crew."""
        siblings = (rules for rules in rule_sets() if rules.game is game_of(earlier))
        self._rule_sets = sorted(siblings, key=lambda rules: rules.name != earlier.rules)

    def _empty_fight(self, rules: str) -> prep_files.Prepared:
        campaign = self.earlier.campaign
        return prep_files.blank(rules, campaigns.next_name(campaign)) if campaign else starting.empty_fight(rules)

    def _name_the_campaign(self, text: str) -> None:
        self.earlier = evolve(self.earlier, campaign=campaigns.checked_name(text))
        self._blank = self._empty_fight(self._blank.encounter.rules)

    def _let_time_pass(self, text: str) -> None:
        """The earlier fight's file is left as it was."""
        outcome = _with_every_roll(self.earlier, parse(self.earlier, f"downtime {text}"))
        self.earlier = outcome.encounter
        others = [who for who in self.earlier.combatants if not who.crew]
        theirs = re.compile("|".join(rf"{re.escape(who.name)}(?![ ]?\d|\w)" for who in others) or "$^")
        lines = (
            line
            for line in outcome.report.lines
            if not (theirs.match(line.text) or line.text in (STILL_TO_DO, MEANWHILE))
        )
        news = (one for one in outcome.report.news if not any(who.id in one.about for who in others))
        self._told = Report((*self._told.lines, *lines), (*self._told.news, *news))

    def key(self, key: str) -> None:
        by_digit = {str(n): name for n, name in enumerate(self.offered, 1)}
        if key in by_digit:
            self.chosen ^= {by_digit[key]}
        elif key == "a":
            self.chosen = set() if self.chosen == {*self.offered} else {*self.offered}
        elif key == "enter":
            self._start(self.prepared)
        elif key == "r" and len(self._rule_sets) > 1:
            self._rule_sets.append(self._rule_sets.pop(0))
            self._blank = self._empty_fight(self._rule_sets[0].name)
        elif key == "d":
            care = "|".join(verbs_of(self.earlier.rules)["downtime"].param("care").options(Draft(self.earlier)))
            days = "More days" if self._told.lines else "Days"
            self.stack.push(TextPrompt(self.stack, f"{days}, such as 7 or 7 care={care}:", self._let_time_pass))
        elif key == "n":
            self.stack.push(TextPrompt(self.stack, "The campaign:", self._name_the_campaign, self.earlier.campaign))
        elif key == "u":
            self.update = not self.update
        elif key == "p":
            browse(self.stack, self._start, (".toml",))
        elif key == "escape":
            self.close()

    def _start(self, source: Path | None) -> None:
        prepared, campaign = prep_files.load(source) if source else self._blank, self.earlier.campaign
        prepared = prepared._replace(
            encounter=evolve(prepared.encounter, campaign=campaign or prepared.encounter.campaign)
        )
        prepared = campaigns.continued(prepared, self.fight, Passage(self.chosen, self.update), self.earlier)
        fight = starting.from_prepared(prepared, source)
        if self._told.lines:
            fight.record(ResolvedAction(fight.encounter, self._told))
        view = self.opener.play(fight)
        if not source:
            view.start("add")

    def hints(self) -> Sequence[Hint]:
        return (
            ("enter", "start"),
            (f"1-{len(self.offered)}", "choose"),
            ("a", "all"),
            ("d", "downtime"),
            ("p", "into a prep file"),
            ("u", "keep the crew's own sheets" if self.update else "take the prep's sheets"),
            ("n", "name the campaign"),
            ("r" if len(self._rule_sets) > 1 else "", "other rules"),
            ("escape", "back"),
        )

    def draw(self, width: int, height: int) -> list[Row]:
        crew = with_crew(self._blank, self.earlier, Passage(self.chosen)).encounter
        choices = [
            styled(
                [Span(f" {n} ", "accent bold"), Span("[✓] " if name in self.chosen else "[ ] ", "acting"), Span(text)],
                click=("key", str(n)),
            )
            for n, (name, text) in enumerate(self.offered.items(), 1)
        ]
        results = [line for line in self._told.lines if line.depth == HEADLINE or line.tone != "plain"]
        told, most = line_rows(results, width - 2), max(4, height // 4)
        if len(told) > most:
            told[: 1 - most] = [[Span(f"▸ {len(told) - most + 1} earlier lines, for the new fight's log", "dim")]]
        choices += padded(told)
        room = height - len(choices) - 3
        panels = Roster().cards(crew, min(width, 110), room, room) or Roster().rows(crew, width, room)
        title = f"{counted(sum(who.crew for who in crew.combatants), 'member')} of the crew, from {self.earlier.name}"
        if self.earlier.campaign:
            title += f" in {self.earlier.campaign}"
        if self._blank.encounter.rules != self.earlier.rules:
            title += f", on to {self._rule_sets[0].title}"
        return [rule([Span(title, "accent bold")], width), *panels, [], *choices]
