"""A fight in memory, played by typed commands."""

from firefight.app.session.commands import parse
from firefight.app.session.showing import as_json
from firefight.rules import from_document, line_text, odds, resolve
from firefight.rules.engine.resolve import preview
from firefight.rules.engine.rule_set import rule_set_named
from firefight.rules.fight.roster import find_combatant
from firefight.saves.library import Library


class Playtest:
    def __init__(self, rules, *combatants, systems=(), seed=1, top=(), **settings):
        self.library = Library(rule_set_named(rules).game.name)
        document = {"rules": rules, "seed": seed, "settings": settings, **dict(top)}
        self.encounter = from_document({**document, "combatant": [*combatants], "system": [*systems]}, self.library)

    def do(self, *lines):
        """Run commands, and return the log of the last."""
        for line in lines:
            self.outcome = resolve(self.encounter, parse(self.encounter, line), shelves=self.library)
            self.encounter = self.outcome.encounter
        return "\n".join(map(line_text, self.outcome.report.lines))

    def odds(self, line):
        return odds(self.encounter, parse(self.encounter, line))

    def preview(self, line):
        return "\n".join(map(line_text, preview(self.encounter, parse(self.encounter, line)).lines))

    def __getitem__(self, name):
        return find_combatant(self.encounter, name)

    @property
    def json(self):
        return as_json(self.encounter, 0)

    def shown(self, name):
        """A combatant or a system as `show --json` gives it."""
        return next(one for one in self.json["combatants"] + self.json["systems"] if one["name"] == name)
