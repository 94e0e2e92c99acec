"""Where the user's own files live."""

import os
import re
import sys
from pathlib import Path

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key

_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)\d) *(?:\.|$)", re.I)


def data_folder() -> Path:
    if home := os.environ.get("FIREFIGHT_HOME"):
        return Path(home).expanduser()
    import platformdirs  # `do` seldom needs it

    return platformdirs.user_data_path("firefight", appauthor=False)


def config_folder() -> Path:
    if home := os.environ.get("FIREFIGHT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_config_path("firefight", appauthor=False)


def fights_folder() -> Path:
    return data_folder() / "fights"


def file_stem(name: str) -> str:
    """A name that any file system takes."""
    stem = "".join(char for char in key(name).replace("_", "-") if char.isalnum() or char == "-")[:50] or "fight"
    return f"{stem}-fight" if _DEVICE.match(stem) else stem


def must_be_a_file_name(path: Path) -> None:
    """To Windows, `con.toml` is the console and `a:b` a hidden part of another file."""
    if sys.platform == "win32" and (_DEVICE.match(path.name) or re.search(r'[<>:"|?*]', path.name)):
        raise Refusal(
            f"Windows does not allow a file named {path.name}. Use a name such as {file_stem(path.stem)}.toml."
        )


def unused(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def typed_path(text: str) -> Path:
    """A path as typed where no shell has read it: perhaps in quotes, perhaps starting with `~`."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
