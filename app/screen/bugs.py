"""The record of bugs that the screen has met and outlived."""

import sys
import time
import traceback

from firefight.saves.files.folders import data_folder


class BugLog:
    def __init__(self) -> None:
        self._written: set[str] = set()

    def report(self) -> str:
        """Write down the exception being handled, once however often it recurs, and say so."""
        details, path = traceback.format_exc(), data_folder() / "bugs.log"
        try:
            if details not in self._written:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a", encoding="utf-8", errors="replace") as file:
                    file.write(f"{time.ctime()}\n{details}\n")
                self._written.add(details)
        except OSError:
            return f"Firefight met a bug: {sys.exception()!r}. The fight is as it was last shown."
        return f"Firefight met a bug. The fight is as it was last shown. The details are in {path}"
