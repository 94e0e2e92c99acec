"""The end of a fight on the screen: looting, awards and the recap."""

from functools import partial

from firefight.app.screen import clipboard
from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import Option, Page
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Row, Span, wrap
from firefight.rules.commands.gear import ALL, lootable
from firefight.rules.fight.belongings import belongings
from firefight.rules.fight.encounter import CREW, Combatant
from firefight.rules.fight.roster import characters
from firefight.rules.schema.errors import Refusal
from firefight.saves.files import disk
from firefight.saves.files.folders import file_stem, unused


def loot(view: FightView) -> None:
    """Everything on the fallen in one list. It opens again after each thing that is taken."""
    crew = [who for who in characters(view.encounter) if not who.down]
    if not (bodies := lootable(view.encounter)) or not crew:
        raise Refusal(
            "No opponent is down with anything on them." if crew else "None of the crew is up to take anything."
        )
    view.fight.must_be_writer()
    taker = view.selected if view.selected in crew else crew[0]
    assert taker

    def again() -> None:
        if lootable(view.encounter):
            loot(view)

    def take(body: Combatant, thing: str) -> None:
        form = Form(view, view.verbs["take"], {"who": taker.tag, "target": body.tag, "thing": thing}, "who")
        form.afterwards = again
        view.stack.push(form)

    items = []
    for body in bodies:
        items += [Pick(str(thing), partial(take, body, thing.name), body.name) for thing in belongings(body)]
        items.append(Pick("All of it", partial(take, body, ALL), body.name))
    view.stack.push(Picker(view.stack, "On the fallen", items))


def award(view: FightView) -> None:
    """It starts with the whole crew, unless the GM has picked someone."""
    view.fight.must_be_writer()
    view.stack.push(Form(view, view.verbs["award"], {} if view.picked else {"who": CREW}, "amount"))


def show_recap(view: FightView, span: str = "") -> None:
    text, stack = view.session.recap(span), view.stack

    def content(width: int) -> list[Row]:
        return [row for line in text.splitlines() for row in wrap([Span(line)], width, 2)]

    def write() -> None:
        path = unused(view.fight.path.parent, f"{file_stem(view.encounter.name)}-recap", ".txt")
        with disk.writing(path):
            disk.replace(path, f"{text}\n".encode())
        stack.say(f"Written to {path}", "good")

    other = Option(
        "e", "this fight alone" if span else "the whole evening", partial(show_recap, view, "" if span else "evening")
    )
    options = (Option("c", "copy", partial(clipboard.copy, stack, text)), Option("w", "write to a file", write), other)
    stack.push(Page(stack, f"Recap for the players, {len(text):,} characters", content, *options))
