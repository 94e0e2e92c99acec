"""Adding a system in mid-fight: from the library, or made up from an INT."""

from firefight.rules.commands.decking import add_system, library_system
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene
from firefight.rules.engine.verbs import ROSTER, Param, Verb
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.words import whole_number


def system(scene: CyberpunkScene, name: str, int: int | None = None, skill: int | None = None) -> None:
    if name.isdecimal() and int is None:
        name, int = "System", whole_number(name)
    if int is None:
        described = library_system(scene, name, "Or make one from its INT: system Annex int=9")
    else:
        described = improvised(name, int) | (
            {"events": plain(events)} if (events := scene.settings.system_events) else {}
        )
    add_system(scene, described | ({} if skill is None else {"skill": skill}))


def improvised(name: str, intelligence: int) -> Document:
    """A system with a higher INT notices sooner. The tally rises slowly, so its events are close together."""
    first = 1 if intelligence >= 9 else 2
    strength = max(2, min(6, intelligence // 3 + 1))
    guard = {"name": "Watchdog", "rating": strength, "trace": 3}
    killer = {"name": "Stinger", "rating": strength, "damage": "2d6" if intelligence >= 12 else "1d6"}
    events: list[Document] = [
        {"at": first, "stance": "aware", "text": "It notices something"},
        {"at": first + 1, "ice": "Watchdog"},
        {"at": first + 2, "stance": "active", "text": "Full alarm"},
        *([{"at": first + 3, "ice": "Stinger"}] if intelligence >= 6 else []),
        {"at": first + 5, "dump": True, "text": "It cuts the line"},
    ]
    return {"name": name, "int": intelligence, "skill": strength, "events": events, "ice": [guard, killer]}


_SYSTEM = (
    Param("name", "text", "a system from the library, a new one's name, or just an INT", "required", shelf="system"),
    Param("int", "number", "the INT of a new one", key="i", low=1),
    Param("skill", "number", "its skill", key="s", low=0),
)
VERBS = (Verb("system", "Add a system, by name or by INT", system, _SYSTEM, "Y", ROSTER),)
