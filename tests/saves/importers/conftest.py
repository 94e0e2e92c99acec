from typing import NamedTuple

import pytest

from firefight.app.session.importing import Source, read_sources, review
from firefight.app.session.session import adding
from firefight.rules import Encounter, from_document, resolve
from firefight.saves.library import Library


class EmptySession(NamedTuple):
    """As much of a session as importing looks at."""

    encounter: Encounter
    library: Library


class Pasted:
    """Text that was read, reviewed and added to an empty fight."""

    def __init__(self, session, text):
        self.session = session
        self.reading = read_sources([text if isinstance(text, Source) else Source("", text)], *session)
        self.sheets = [one.sheet for one in self.reading.combatants]
        self.lines = list(review(self.reading))
        self.added = resolve(session.encounter, adding(self.sheets), shelves=session.library).encounter.combatants
        self.who = self.added[0]

    @property
    def names(self):
        return [who.name for who in self.added]

    def said(self, word):
        return "\n".join(line.text for line in self.lines if line.text.startswith(f"{word}:"))


@pytest.fixture
def session():
    return lambda rules: EmptySession(from_document({"rules": rules}), Library(rules))


@pytest.fixture
def cyberpunk(session):
    own = session("cyberpunk")
    return lambda text: Pasted(own, text)


@pytest.fixture
def shadowrun(session):
    own = session("shadowrun")
    return lambda text: Pasted(own, text)
