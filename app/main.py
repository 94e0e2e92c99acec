"""The entry point. It imports as little as it can, since a script may start it for every command."""

import gc
import os
import sys
from collections.abc import Sequence


def run() -> None:
    gc.disable()  # start-up makes many objects and no garbage
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "r+")  # noqa: PTH123, SIM115 (it was closed, and is kept for good)
        setattr(sys, name, stream)
        # Pipes get UTF-8 on every system, and a name that a console cannot spell must not end the run.
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        main(sys.argv[1:])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's own last flush fails too
        sys.exit(1)
    finally:
        gc.freeze()  # spares the collector a walk through everything on the way out
    if sys.argv[1:2] == ["do"]:
        os._exit(0)  # all is saved and flushed, and taking Python apart would add a twentieth to the run


def main(arguments: Sequence[str]) -> None:
    from pathlib import Path

    from firefight.rules.schema.errors import Refusal, printable

    try:
        if len(arguments) > 2 and arguments[0] == "do" and not any(word.startswith("-") for word in arguments):
            from firefight.app.console import do  # with no option to parse, click need not be imported

            do(Path(arguments[1]), arguments[2:])
        else:
            from firefight.app.cli import firefight

            firefight.main(arguments, prog_name="firefight")
    except Refusal as refusal:
        sys.exit(f"firefight: {refusal}")
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.exit(f"firefight: {printable(str(error))}. Check the file, the folder and the space left.")
    except KeyboardInterrupt:
        sys.exit("firefight: Stopped. All that was printed is saved.")
