"""What differs between the shells that Firefight is run from, and that its messages give commands for."""

import glob
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

_PLAIN = re.compile(r"[\w.:\\/~-]+")


def word(path: Path | str) -> str:
    """Quote a path for the shell. Windows' cmd knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    return str(path) if _PLAIN.fullmatch(str(path)) else f'"{path}"'


def program() -> str:
    """How to run Firefight from another terminal, where it may not be on the PATH."""
    script = Path(sys.argv[0]).absolute()
    if script.stem != "firefight" or (shutil.which("firefight") and "VIRTUAL_ENV" not in os.environ):
        return "firefight"
    # PowerShell runs a quoted program only after an ampersand, which cmd would refuse. Only cmd sets PROMPT.
    powershell = sys.platform == "win32" and "PROMPT" not in os.environ
    return ("& " if powershell and word(script) != str(script) else "") + word(script)


def expanded(pattern: str) -> list[str]:
    """Windows' shells leave `~` and `*` to the program. A name that exists, or that matches nothing, is itself."""
    if os.path.lexists(pattern):
        return [pattern]
    pattern = os.path.expanduser(pattern)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207 (it may be absolute)
