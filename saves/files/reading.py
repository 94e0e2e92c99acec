"""Files as people save them: any common encoding, any line ends."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import tomli

from firefight.rules.schema import limits
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.files.disk import reason
from firefight.saves.files.folders import must_be_a_file_name

WINDOWS = "cp1252"
PIPED = WINDOWS
"""The code page of what a shell sends down a pipe."""
if sys.platform == "win32":
    from ctypes import windll

    PIPED = f"cp{windll.kernel32.GetOEMCP()}"
_MOST_VALUES = 250_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_STRINGS_AND_COMMENTS = r'''"""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'|#.*'''
_LOOSE_TOKENS = _STRINGS_AND_COMMENTS + r"|(\b(?i:true|false)\b|[\u00a0\u2007\u202f])"


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    must_be_a_file_name(path)
    try:
        with path.open("rb") as file:
            data = file.read(most + 1) if not path.is_file() or path.stat().st_size > most else file.read()
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112 (Windows calls it a matter of permission)
            raise Refusal(f"{path} is a folder. Name a file in it.") from None
        raise Refusal(f"Cannot read {path}: {reason(error)}. Check its name and permissions.") from None
    if len(data) > most:
        raise Refusal(
            f"{path.name} is larger than {most // 1_000_000} MB. Split it, or check that it is the right file."
        )
    return data


def decode(data: bytes, code_page: str = WINDOWS) -> str:
    """Text that is not Unicode is in the code page."""
    import chardet  # a fight that nobody has edited has no need of it

    known = (*_UNICODE, code_page)
    found = chardet.detect(data, include_encodings=known, no_match_encoding=code_page, max_bytes=len(data) or 1)
    if not found["encoding"]:
        raise Refusal("It is not a text file, or it holds control characters. Save it as plain text, in UTF-8.")
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"], "replace").read().lstrip("\ufeff")


def read_lines(stream: BinaryIO, code_page: str = WINDOWS) -> Iterator[str]:
    """Each line as soon as it comes, since whoever sends it may be waiting for the answer."""
    for line in stream:
        if b"\0" in line or line.startswith(codecs.BOM_UTF16_LE):  # a line end is no single byte here
            line += stream.read()
        yield from decode(line, code_page).splitlines()


def read_text(path: Path) -> str:
    data = read_bytes(path)
    with naming(path.name):
        return decode(data)


def as_toml(text: str) -> str:
    """`True`, no-break spaces and the code fence of a web page are no TOML, but there is no doubt what they mean."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w* *$", "", text)
    return re.sub(_LOOSE_TOKENS, lambda m: (m[1].lower().strip() or " ") if m[1] else m[0], text)


def parse_toml(text: str, *, limited: bool = True) -> Document:
    """What has far too many values is refused at once, since parsing it would take many seconds."""
    if limited and sum(map(text.count, "=,[.")) > _MOST_VALUES:
        raise Refusal(f"It holds far more than a fight can: at most {limits.COMBATANTS} combatants. Split it.")
    try:
        try:
            return tomli.loads(text)
        except tomli.TOMLDecodeError:
            return tomli.loads(as_toml(text))
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(text, str(error)) from None
    except RecursionError:
        raise Refusal("It is nested far too deeply. Check that it is the right file.") from None
    except ValueError:
        raise Refusal("It holds a number that is far too large. Use a smaller one.") from None


def comments(text: str) -> list[str]:
    return [found.strip() for found in re.findall(_STRINGS_AND_COMMENTS, text) if found.startswith("#")]


def without_comments(text: str) -> str:
    return re.sub(_STRINGS_AND_COMMENTS, lambda found: "" if found[0].startswith("#") else found[0], text)


def _syntax_error(text: str, message: str) -> Refusal:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", message)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line, cause = lines[number - 1], message[: place.start()][:200] if place else message[:200]
    if re.search("[“”„‘’«»]", re.sub(_STRINGS_AND_COMMENTS, "", line[:2000])):
        remedy = 'Curly quotes are the cause, as word processors make them. Retype them as straight ones: "'
    elif cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        remedy = "A key or a table is given twice. Keep one, or start each combatant with [[combatant]]."
    elif cause.startswith(("Illegal character '\\x", "Found invalid character")):
        remedy = "It holds a control character. Retype the line."
    else:
        remedy = f"{cause}. Check the quotes, commas and brackets; text such as 2d6 needs quotes."
    return Refusal(f"line {number}: {remedy}", [line.strip()[:120]] if line.strip() else [])


def read_toml(path: Path) -> Document:
    text = read_text(path)
    with naming(path.name):
        return parse_toml(text)


def read_shipped(path: Path) -> Document:
    """One of Firefight's own files, whose encoding is known."""
    return tomli.loads(path.read_text("utf-8"))


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Start any refusal with the name of what was being read."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal.cause}", refusal.details) from None
