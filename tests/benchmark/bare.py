"""The yardstick: a Textual app with one line of text that changes on a key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    count = 0

    def compose(self):
        yield Static("ready 0")

    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"ready {self.count}")


Bare().run()
