"""Copying, cutting and pasting in the line that is being typed."""

from firefight.app.screen.modes import ModeStack


def copy(stack: ModeStack, text: str) -> None:
    if text:
        stack.host.copy_to_clipboard(text)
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
