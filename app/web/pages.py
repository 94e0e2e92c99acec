"""A `Page` as HTML, part by part, and as JSON."""

import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from firefight.app.session.showing import players_json
from firefight.app.web.players import Page
from firefight.rules.fight.panel import Figure
from firefight.rules.players.offers import MOST_LETTERS
from firefight.rules.players.view import PlayersView, site_lines
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.documents import Document
from firefight.themes.loader import Theme

_PARTS_REMEMBERED = 200
_DEAD_LINK_STYLE = "body{max-width:28rem;margin:15vh auto;padding:0 1.5rem;font:1.1rem/1.45 system-ui,sans-serif}"


def _stem_and_number(name: str) -> tuple[str, str]:
    """A name that is cut short keeps its number, which is all that tells one mook from another."""
    number = re.search(r" \d+$", name)
    return (name[: number.start()], number[0]) if number else (name, "")


def _marks(view: PlayersView | None) -> dict[str, str]:
    """What sets a target apart from an enemy who is standing."""
    marks = {member.name: "crew" for member in view.crew} if view else {}
    return marks | {
        one.name: one.state
        for one in (view.opponents if view else ())
        if one.state not in ("unhurt", "hurt", "standing")
    }


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {"dice_name": dice_name, "stem_and_number": _stem_and_number, "MOST_LETTERS": MOST_LETTERS}


class Parts:
    """Each part of a page is drawn from its own few values, so one that many pages share is drawn once."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, str], tuple[dict[str, Any], Markup]] = {}

    def of(self, page: Page, secret: str, theme: Theme) -> dict[str, Markup]:
        view, own = page.view, page.own
        mine = tuple(sheet.member.name for sheet in own.sheets) if own else ()
        dead = tuple(member.name for member in view.crew if member.dead) if view else ()
        is_dead = bool(own and own.sheets and own.sheets[0].member.dead)
        hand = own and own._replace(sheets=(), console=None)
        now = view and view._replace(
            timeline=(), crew=(), opponents=(), systems=(), zones=(), devices=(), timers=(), chases=()
        )
        turn = {"view": now, "name": own and own.name, "mine": mine, "awaited": page.awaited, "dead": is_dead}
        parts: dict[str, tuple[str, dict[str, Any]]] = {
            "theme": (secret, {"secret": secret, "theme": theme.name}),
            "turn": (secret, turn | {"over": bool(own and own.fight_is_over)}),
            "seats": (secret, {"seats": page.seats, "secret": secret, "dead": dead if page.seats else ()}),
            "console": (secret, {"console": own and own.console}),
            "timeline": ("", {"timeline": view.timeline if view else ()}),
            "sheet": (secret, {"sheets": own.sheets if own else ()}),
            "crew": ("", {"crew": view.crew if view else ()}),
            "opponents": ("", {"opponents": view.opponents if view else (), "systems": view.systems if view else ()}),
            "site": ("", {"lines": site_lines(view) if view else ()}),
            "rules": ("", {"rules": view.house_rules if view else ()}),
            "log": ("", {"log": page.log}),
            "hand": (secret, {"own": hand, "marks": _marks(view) if own and own.offers else {}}),
        }
        return {name: self._part(name, whose, values) for name, (whose, values) in parts.items()}

    def _part(self, name: str, whose: str, values: dict[str, Any]) -> Markup:
        known = self._drawn.get((name, whose))
        if known is None or known[0] != values:
            if len(self._drawn) > _PARTS_REMEMBERED:
                self._drawn.clear()
            known = self._drawn[name, whose] = values, Markup(_templates.get_template(f"{name}.html").render(values))
        return known[1]


def whole(page: Page, secret: str, parts: Mapping[str, Markup]) -> str:
    return _templates.get_template("page.html").render(parts=parts, secret=secret, seat=page.own and page.own.name)


def dead_link() -> tuple[str, str]:
    """Return the page for a link that is not in use, and the hash by which the policy lets its style in."""
    html = _templates.get_template("dead_link.html").render(style=Markup(_DEAD_LINK_STYLE))
    return html, f"sha256-{b64encode(sha256(_DEAD_LINK_STYLE.encode()).digest()).decode()}"


def theme_css(theme: Theme) -> str:
    """A theme's colors are checked as it is loaded, so none can be anything else."""
    red, green, blue = bytes.fromhex(theme.colors["background"][1:])
    scheme = "light" if red + green + blue > 384 else "dark"
    return f":root{{color-scheme:{scheme};{''.join(f'--{role}:{color};' for role, color in theme.colors.items())}}}"


def as_json(page: Page) -> Document:
    nothing: Document = {**dict.fromkeys(("name", "round", "phase", "acting", "next")), "timeline": []}
    document = players_json(page.view) if page.view else nothing | {"combatants": [], "systems": []}
    document |= {"log": list(page.log), "awaited": list(page.awaited)}
    document["house_rules"] = [f"{name}: {text}" for name, text in (page.view.house_rules if page.view else ())]
    if page.own:
        return document | {"you": _plain(page.own)}
    return document | {"seats": [{"name": name, "taken": taken} for name, taken in page.seats]}


def _plain(value: Any) -> Any:
    if isinstance(value, Figure):
        return {"name": value.name, "value": value.amount} | ({"note": value.note} if value.note else {})
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {name: _plain(one) for name, one in value.items()}
    return [*map(_plain, value)] if isinstance(value, tuple | range) else value
