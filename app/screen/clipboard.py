"""Copying, cutting and pasting in the line that is being typed."""

import os
from contextlib import suppress

from firefight.app.screen.modes import ModeStack


def copy(stack: ModeStack, text: str) -> None:
    """A terminal never says whether it took the text, so only this computer's own clipboard counts as copied."""
    import pyperclip

    if not text:
        return
    stack.host.copy_to_clipboard(text)
    stack.messages = [("Sent to the terminal's clipboard, which not every terminal has.", "dim")]
    if "SSH_CONNECTION" not in os.environ:
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)
            stack.messages = [("Copied.", "dim")]


def takes_key(stack: ModeStack, key: str) -> bool:
    """Return whether the key was a clipboard key. Ctrl+C is one only while text is selected."""
    top = stack.modes[-1]
    line = top.typed_line()
    if line and key == "ctrl+v":
        stack.paste(stack.host.clipboard)
        return True
    if not (line and line.selected and key in ("ctrl+c", "ctrl+x")):
        return False
    copy(stack, line.selected)
    if key == "ctrl+x":
        stack.attempt(lambda: top.key("delete"))
    return True
