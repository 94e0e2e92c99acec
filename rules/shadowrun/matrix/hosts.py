"""Making a host and its event table from a color and a Security Value."""

import re

from firefight.rules.commands.decking import add_system, library_system
from firefight.rules.engine.verbs import ROSTER, Param, Verb, fixed
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.sheet.character import ShadowrunScene
from firefight.rules.shadowrun.sheet.tables import COLORS, SUBSYSTEMS


def system(scene: ShadowrunScene, name: str, color: str = "", security: int | None = None) -> None:
    if code := re.fullmatch(rf"({'|'.join(COLORS)})[- ]?(\d{{1,2}})", name.casefold()):
        name, color, security = "Host", color or code[1], security or int(code[2])
    if not color and security is None:
        add_system(scene, library_system(scene, name, "Or generate one: system Vault color=green security=6"))
    elif not color or security is None:
        raise Refusal("A new host needs both its color and its Security Value, such as color=green security=6.")
    else:
        add_system(scene, {} if scene.entries else generated(scene, name, color, security))


def generated(scene: ShadowrunScene, name: str, color: str, security: int) -> Document:
    """Trouble comes in a fixed order. The color says how far apart, and how bad it gets."""
    rank, rating = list(COLORS).index(color), max(2, security - 1)
    ice: list[Document] = [
        {"name": "Probe", "rating": rating, "probe": True},
        {"name": "Killer", "rating": rating},
        {"name": "Black IC", "rating": security, "kind": "black"},
    ]
    steps: list[Document] = [
        {"ice": "Probe"},
        {"stance": "passive"},
        {"trace": 5 - rank},
        {"ice": "Killer"},
        {"stance": "active"},
        {"ice": "Black IC" if rank >= 2 else "Killer"},
        {"stance": "shutdown"},
    ]
    if scene.settings.tests == "no-dice":
        gaps: tuple[int, ...] = (2,) * len(steps)
    else:
        gaps = scene.roll(None, "roll", (3,) * len(steps), "the gaps between events")
    at = 0
    for step, gap in zip(steps, gaps, strict=True):
        at = step["at"] = at + COLORS[color].steps_from + gap - 1
    subsystems = dict.fromkeys(SUBSYSTEMS, min(100, security + 3 + rank))
    return {"name": name, "color": color, "security": security, **subsystems, "events": steps, "ice": ice}


_SYSTEM = (
    Param(
        "name",
        "text",
        "a host from the library, a new one's name, or a code such as green-6",
        "required",
        shelf="system",
    ),
    Param("color", "choice", "the color of a new one", key="c", options=fixed(*COLORS)),
    Param("security", "number", "its Security Value", key="s", low=1),
)
VERBS = (Verb("system", "Add a host, by name or by color and Security Value", system, _SYSTEM, "Y", ROSTER),)
