"""The real app, run headless, and driven by keys and clicks."""

import asyncio
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual import events

from firefight.app.screen.gm import GmScreen
from firefight.app.screen.rows import cells
from firefight.app.screen.textual_app import FirefightApp
from firefight.saves.files.folders import data_folder


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.pressed = 0

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text with wrapping undone, for screens with a single column."""
        return " ".join(self.text.split())

    @property
    def fight(self):
        return self.app.stack.view.fight

    def __getitem__(self, name):
        return next(who for who in self.fight.encounter.combatants if who.name == name)

    def __contains__(self, text):
        return text in self.text or text in self.words

    def __repr__(self):
        return f"\n{self.text}"

    async def type(self, keys):
        """All in one burst. Named keys go in angle brackets, such as <enter>."""
        for name, char in re.findall(r"<([a-z+]+)>|(.)", keys):
            self.app.post_message(events.Key(name or ("space" if char == " " else char), char or None))
            self.pressed += 1
        await self.settle()

    async def command(self, line):
        await self.type(f":{line}<enter>")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def place_of(self, text):
        """The last place where the text shows."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        return cells(line[: line.index(text)]), y

    def post_drag(self, start, end):
        for event, (x, y) in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
            self.app.post_message(event(None, x, y, 0, 0, 1, False, False, False))

    async def click(self, text, times=1):
        for _ in range(times):
            self.post_drag(self.place_of(text), self.place_of(text))
        await self.settle()

    async def drag(self, start, end):
        self.post_drag(start, end)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def odds(self):
        await self.app.workers.wait_for_complete([w for w in self.app.workers if not w.is_cancelled])
        await self.settle()

    async def poll(self):
        """Until the app's own timer has next looked at the file, however busy the machine is."""
        view = self.app.stack.view
        with patch.object(view, "poll", wraps=view.poll) as poll:
            async with asyncio.timeout(10):
                while not poll.called:
                    await self.pilot.pause(0.01)
        await self.settle()


@asynccontextmanager
async def showing(view, size=(80, 24), *, bugs=False):
    app = FirefightApp(view)
    try:
        async with app.run_test(size=size) as pilot:
            screen = Screen(app, pilot)
            await screen.settle()
            yield screen
    finally:
        app.stack.view.ended()
        log = data_folder() / "bugs.log"
        assert bugs or not log.exists(), log.read_text()


def playing(fight, size=(80, 24), **options):
    return showing(lambda stack: GmScreen(stack, fight), size, **options)
