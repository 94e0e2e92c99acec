"""The entry point."""

import os
import sys
from collections.abc import Sequence

from firefight.app.cli.subcommands import firefight
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves.files.disk import remedy


def run() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "r+")  # noqa: PTH123, SIM115 (it was closed, and is kept for good)
        setattr(sys, name, stream)
        # Pipes get UTF-8 on every system, and a name that a console cannot spell must not end the run.
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    main(sys.argv[1:])


def main(arguments: Sequence[str]) -> None:
    try:
        firefight.main(arguments, prog_name="firefight")
    except Refusal as refusal:
        sys.exit(f"firefight: {refusal}")
    except OSError as error:
        sys.exit(f"firefight: {printable(str(error))}. {remedy(error)}")
