"""Vehicles and drones are cut out of the text first, so that their armor and guns never go to whoever stands above."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from firefight.saves.importers.findings import Block, Item, must_fit
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.labels import BULLET, HEADING
from firefight.saves.importers.parts.machines import rating_pattern
from firefight.saves.importers.parts.sections import items
from firefight.saves.importers.parts.stats import runs_along
from firefight.saves.importers.text import bare, brackets, masked
from firefight.saves.importers.vocabulary import words

_REACH = 1_500
_VEHICLE_FIELD = re.compile(
    r"[ \t*•-]*+(?:weapons?|gear|equipment|armament|guns?|armou?r|type|notes?|mod\w*+|accessories|seat\w*+)\b", re.I
)
_OWNER_LABEL = re.compile(r"^[ \t#*•-]*+(?:(?:his |her |their )?(?:vehicle|drone|car|ride|gear|equipment)s? ?:)?", re.I)


class _Passage(NamedTuple):
    start: int
    end: int
    name: str
    text: str


def without_vehicles(text: str, importer: Importer) -> tuple[str, list[Block]]:
    kept, vehicles, done, seen = [], [], 0, {True: 0, False: 0}
    for mark in words(*map(importer.words.either, ("vehicle_mark", "vehicle_hint"))).finditer(text):
        sure = bool(importer.words.pattern("vehicle_mark").fullmatch(mark[0]))
        if mark.start() < max(done, seen[sure]) or not re.match(r"\W{0,4}+\d", text[mark.end() : mark.end() + 9]):
            continue
        offset = max(done, mark.start() - _REACH)
        near, at = text[offset : mark.end() + _REACH], mark.start() - offset
        passage = _in_brackets(near, at) or _on_its_own_lines(near, at, importer)
        ratings = {one["labels"].casefold() for one in rating_pattern(importer, "vehicle").finditer(passage.text)}
        person = any(importer.enough(run.stats) for run in runs_along(passage.name + passage.text, importer))
        seen[sure] = offset + passage.end
        if len(ratings) > (1 if sure else 2) and not (
            person or importer.words.pattern("implants").search(passage.name)
        ):
            kept.append(text[done : offset + passage.start])
            vehicles.append(tuple(_block(passage, importer)))
            done = offset + passage.end
            must_fit(len(vehicles))
    return "".join(kept) + text[done:], vehicles


def _in_brackets(text: str, at: int) -> _Passage | None:
    """Find a vehicle inside a list, as in `Gear: radio, Rotor drone (Handling 4, Speed 65, Body 2), rope`."""
    for start, end in brackets(text):
        if start < at < end:
            first = max(map(masked(text[:start]).rfind, "\n,;:")) + 1
            armed = re.match(r" (?:armed with|with|w/) ?([^,;\n]*)", masked(text[end:]))
            guns = text[end + armed.start(1) : end + armed.end()] if armed else ""
            inside = f"{text[start + 1 : end - 1]}; {guns}"
            return _Passage(first, end + (armed.end() if armed else 0), text[first:start], inside)
    return None


def _on_its_own_lines(text: str, at: int, importer: Importer) -> _Passage:
    rating, lines = rating_pattern(importer, "vehicle"), text.split("\n")

    def rated(line: str) -> bool:
        return bool(rating.match(line.lstrip(" \t*•-|")))

    first = last = text.count("\n", 0, at)
    while first and (rated(lines[first]) or _VEHICLE_FIELD.match(lines[first]) or not lines[first].strip()):
        first -= 1
    opening = rating.search(lines[first])
    cut = opening.start() if opening else len(lines[first])
    # Lists that follow are the vehicle's if it heads a paragraph or a line of its own, and else its owner's.
    own_lists = not BULLET.match(lines[first]) and (not opening or not first or not lines[first - 1].strip())
    for n, line in enumerate(lines[last + 1 :], last + 1):
        deeper = _indent(line) > _indent(lines[first]) or (own_lists and BULLET.match(line) and n == last + 1)
        if HEADING.match(line) or (
            line.strip() and not (rated(line) or deeper or (own_lists and _VEHICLE_FIELD.match(line)))
        ):
            break
        if line.strip() and not (deeper or own_lists) and (n > last + 1 or re.match(r"(?i)\W*armou?r", line)):
            break
        last = n if line.strip() else last
    start, end = (sum(len(line) + 1 for line in lines[:n]) for n in (first, last + 1))
    return _Passage(start, min(end - 1, len(text)), lines[first][:cut], text[start + cut : end - 1])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else 0


def _block(passage: _Passage, importer: Importer) -> Iterator[Item]:
    yield Item("name", bare(_OWNER_LABEL.sub("", passage.name)) or bare(passage.name.lstrip("# ")))
    text = "\n".join(line.strip() for line in passage.text.split("\n"))
    ratings, weapons = re.findall(r"(?i)\b(drone)s? ?:", passage.name), []
    for item in items(re.sub(r"(?i)\b(armou?r) ?:", r"\1 ", text), "vehicle"):
        guess = "it is the vehicle's, and not its owner's" if item.section == "gear" else ""
        if item.section in ("weapons", "attacks") or importer.split_weapon(item.text):
            weapons.append(item._replace(section="weapons", guess=guess))
        elif guess:
            weapons.append(item._replace(guess=guess))
        else:
            ratings.append(item.text)
    yield Item("vehicle", ", ".join(ratings))
    yield from weapons
