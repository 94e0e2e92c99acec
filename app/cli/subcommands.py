"""The command line. Only the commands that need the screen import Textual, and only when they run."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from firefight.app.cli import console
from firefight.app.session import showing, writeup
from firefight.app.session.commands import parse
from firefight.app.session.session import Session
from firefight.app.web.share_address import share_address_of
from firefight.rules.engine.forecast import in_percent
from firefight.rules.engine.resolve import odds, preview, supposing
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import line_text
from firefight.rules.players.view import players_view
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import listed
from firefight.saves.campaigns import campaigns, catalog, crews
from firefight.saves.files import command_lines
from firefight.saves.files.folders import must_be_a_file_name, typed_path
from firefight.saves.prep import house_rules, prep_files
from firefight.saves.store import opening
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import LOST


def _path(word: str) -> Path:
    """Windows' shells leave `~` to the program."""
    path = Path(word) if os.path.lexists(word) else typed_path(word)
    must_be_a_file_name(path)
    return path


FILE = click.argument("file", type=_path)
PLAYERS = click.option("--players", is_flag=True, help="Only what the players may know.")
SEED = click.IntRange(-(2**63) + 1, 2**63 - 1)
_RULE_FILES: dict[str, Any] = {"type": _path, "multiple": True, "metavar": "PATH"}
COMPARE = click.option("--compare", **_RULE_FILES, help="Also give the figures under these house rules.")
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _sharing(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--share", is_flag=True, help="Serve the players' page at once, as P does."),
        click.option("--host", default="", metavar="HOST", help="The address to serve it on; 0.0.0.0 for all."),
        click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Its port; 0 for any that is free."),
        click.option("--public-url", default="", metavar="URL", help="A tunnel's address, for the links."),
    )
    return reduce(lambda inner, option: option(inner), reversed(options), command)


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """`firefight FILE` is `firefight open FILE`."""
        is_file = args[0] not in self.commands and (not args[0].isalpha() or os.path.lexists(args[0]))
        return super().resolve_command(ctx, ["open", *args] if is_file else args)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="firefight")
@_sharing
@click.pass_context
def firefight(ctx: click.Context, /, **sharing: Any) -> None:
    """A combat tracker for Cyberpunk 2020 on 2d6 and diceless Shadowrun 2.

    With no command, opens the start screen. With a file, opens it.
    """
    if ctx.invoked_subcommand is None:
        from firefight.app.screen.launch import start_screen

        start_screen(share_address_of(**sharing))
    elif any(value not in ("", None) and value is not False for value in sharing.values()):
        raise click.UsageError("Put the flags for sharing after the file or the command.")


@firefight.command("open")
@FILE
@_sharing
def open_file(file: Path, **sharing: Any) -> None:
    """Open a fight full-screen, or start one from a prep file."""
    from firefight.app.screen.launch import open_screen

    open_screen(file, share_address_of(**sharing))


@firefight.command()
@click.argument("name", default="")
@_sharing
def demo(name: str, **sharing: Any) -> None:
    """Play a fresh copy of an example.

    NAME is heist, alley, getaway or tower for Cyberpunk; extraction, warehouse or laboratory for Shadowrun; or the
    name of a rule set.
    """
    from firefight.app.screen.launch import demo_screen

    demo_screen(name, share_address_of(**sharing))


@firefight.command()
@click.argument("file", type=_path, required=False)
def watch(file: Path | None) -> None:
    """Follow a fight, or the newest one, on the players' screen. It never writes."""
    from firefight.app.screen.launch import watch_screen

    watch_screen(file)


@firefight.command()
@FILE
@JSON
def links(file: Path, as_json: bool) -> None:
    """Print the links to the players' page, while the fight is shared."""
    from firefight.saves.campaigns import seating

    found = seating.links(file)
    if as_json:
        _print_json(found)
    else:
        console.show([f"The table: {found['table']}", *(f"{name}: {url}" for name, url in found["players"].items())])


@firefight.command()
@FILE
@click.option("--rules", metavar="GAME", help="Start empty, with this game.")
@click.option("--from", "source", type=_path, metavar="PREP", help="Start from a prep file.")
@click.option(
    "--crew",
    type=_path,
    metavar="FIGHT",
    help="Bring the crew as they left this fight.",
)
@click.option(
    "--recover", metavar="WHAT", default="", help="With --crew: all, or some of rest,heal,reload,repair,luck."
)
@click.option("--seed", type=SEED, metavar="N", help="Fix the app's dice.")
@click.option("--campaign", default="", metavar="NAME", help="Start with its crew and settings, as last played.")
@click.option("--update", is_flag=True, help="Take the prep's sheets for the crew. Their wounds stay.")
@click.option("--house-rules", "own_rules", **_RULE_FILES, help="Start with this file's settings. It may be repeated.")
def new(
    file: Path,
    rules: str | None,
    source: Path | None,
    crew: Path | None,
    recover: str,
    seed: int | None,
    campaign: str,
    update: bool,
    own_rules: Sequence[Path],
) -> None:
    """Make a fight. Never overwrites."""

    prepared = prep_files.load(source) if source and not rules else None
    campaign = campaigns.checked_name(campaign) or (prepared.encounter.campaign if prepared else "")
    earlier = _read(crew) if crew else campaigns.newest(campaign)
    if earlier and not rules and not source:
        rules = earlier.encounter.rules
    if bool(rules) == bool(source):
        unknown = f"{campaigns.none_called(campaign)} " if campaign and not rules else ""
        raise Refusal(
            f"{unknown}Give either --rules GAME or --from PREP, such as: firefight new alley.toml --rules cyberpunk"
        )
    if recover and not earlier:
        raise Refusal("--recover is for a crew from an earlier fight. Add --crew FIGHT, or a --campaign that has one.")
    prepared = prepared or prep_files.blank(str(rules), file.stem, titled=False)
    offered = game_of(earlier.encounter).recoveries if earlier else {}
    recoveries = offered if recover == "all" else [*filter(None, recover.split(","))]
    if campaign or earlier:
        prepared = prepared._replace(encounter=evolve(prepared.encounter, campaign=campaign))
        prepared = campaigns.continued(prepared, earlier, crews.Passage(recoveries, update))
    if earlier and not recover:
        prepared.warnings.append(f"The crew comes as they were. --recover offers {', '.join(offered)} or all.")
    encounter = prepared.encounter if seed is None else evolve(prepared.encounter, seed=seed)
    encounter = reduce(house_rules.under, own_rules, encounter)
    Fight.create(file, encounter).close()
    if earlier or encounter.campaign:
        catalog.remember(file.resolve())
    console.warn(prepared.warnings)
    console.show(
        [f"Made {file}: {encounter.name}, {rules_of(encounter).title}, combatants: {len(encounter.combatants)}"]
    )


@firefight.command("rules")
@click.argument("game", metavar="GAME-OR-FIGHT")
def print_rules(game: str) -> None:
    """Print every setting, as a file of house rules."""
    is_file = os.path.isfile(game) or not re.fullmatch(r"[\w -]+", game)  # noqa: PTH113 (a name may be too long)
    encounter = _read(_path(game)).encounter if is_file else prep_files.blank(game, "House rules").encounter
    console.show(house_rules.as_text(encounter, whole=True).splitlines())


@firefight.command()
@FILE
def restore(file: Path) -> None:
    """Bring a deleted fight back from its history."""
    last = opening.restore(file)
    console.show([f"Restored {file}: {last.encounter.name}, at step {last.place.step}"])


@firefight.command(context_settings={"ignore_unknown_options": True})
@FILE
@click.argument("commands", nargs=-1, required=True, metavar="COMMAND...")
def do(file: Path, commands: Sequence[str]) -> None:
    """Run commands, one to an argument, saving each. - reads them from standard input."""
    try:
        console.do(file, commands)
    except KeyboardInterrupt:
        raise Refusal("Stopped. All that was printed is saved.") from None


@firefight.command()
@FILE
@JSON
@PLAYERS
def show(file: Path, as_json: bool, players: bool) -> None:
    """Print the state of a fight."""

    fight = _read_for_players(file) if players else _read(file)
    if players and as_json:
        _print_json(showing.players_json(players_view(fight.encounter)))
    elif players:
        console.show(showing.players_text(players_view(fight.encounter)))
    elif as_json:
        _print_json(showing.as_json(fight.encounter, fight.place.step))
    else:
        console.show(showing.as_text(fight.encounter, fight.place.step))


@firefight.command()
@FILE
@click.option("--markdown", is_flag=True, help="A round-by-round write-up, with a summary.")
@PLAYERS
@click.option("--recap", is_flag=True, help="One chat message for the players.")
@click.option("--evening", is_flag=True, help="A recap that also covers the crew's earlier fights of the evening.")
def log(file: Path, markdown: bool, players: bool, recap: bool, evening: bool) -> None:
    """Print the story so far."""
    fight = _read_for_players(file) if players or recap or evening else _read(file)
    if recap or evening:
        console.show(Session(fight).recap("evening" if evening else "").splitlines())
        return
    story = list(fight.story())[::-1]
    console.warn(f"{step.report.lines[0].text}." for step in story if step.parent == LOST)
    console.show((writeup.markdown if markdown else writeup.plain_log)(fight.encounter, story, players=players))


@firefight.command("odds")
@FILE
@click.argument("command")
@COMPARE
@JSON
def print_odds(file: Path, command: str, compare: Sequence[Path], as_json: bool) -> None:
    """Print the chances of an attack, a check or a hack. Changes nothing."""
    fights = _without_and_with(_read(file).encounter, compare)
    action = parse(fights[0], command)
    chances = [odds(encounter, action) for encounter in fights]
    if as_json:
        _print_json(_compared(*chances))
        return
    for encounter, title in zip(fights, ("As it stands:", f"With {listed(map(str, compare))}:"), strict=False):
        console.show([title] if compare else [])
        console.show(map(line_text, preview(encounter, supposing(encounter, action)).lines))
    texts = [in_percent(one, "{:.2%}".format) for one in chances]
    console.show(f"{name} {' → '.join(one.get(name, '-') for one in texts)}" for name in texts[0] | texts[-1])


@firefight.command()
@FILE
@click.option("--fights", type=click.IntRange(1, 1_000_000), default=1000, metavar="N", help="1,000 unless told.")
@click.option("--seed", type=SEED, metavar="N", help="The fight's own unless told.")
@click.option("--jobs", type=click.IntRange(1, 60), metavar="N", help="Workers; one for each core unless told.")
@COMPARE
@JSON
def simulate(
    file: Path, fights: int, seed: int | None, jobs: int | None, compare: Sequence[Path], as_json: bool
) -> None:
    """Play a fight or its prep out many times, by tactics. Changes nothing."""
    from firefight.app.simulation import batches, figures, printing

    encounter = campaigns.with_its_crew(_read(file).encounter)
    seed = encounter.seed if seed is None else seed
    try:
        cases = _without_and_with(encounter, compare)
        found = [printing.simulate(case, seed, fights, jobs or batches.cores()) for case in cases]
    except KeyboardInterrupt:
        raise Refusal("Stopped. Nothing has changed.") from None
    if as_json:
        _print_json(_compared(*(figures.as_json(one, seed) for one in found)))
    else:
        title = listed(path.name for path in compare)
        console.show(printing.side_by_side(found[0], found[1], title) if compare else printing.as_text(found[0]))


@firefight.command("import")
@FILE
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--dry-run", is_flag=True, help="Show what would be read, and add nothing.")
@click.option("--update", is_flag=True, help="Give the new sheet to whoever is in the fight already. Wounds stay.")
def import_sources(file: Path, sources: Sequence[str], dry_run: bool, update: bool) -> None:
    """Read stat blocks, a spreadsheet or JSON into a fight. - reads standard input."""
    from firefight.app.session import importing

    with Fight.open(file, read_only=dry_run) as fight:
        session = Session(fight)
        console.warn(session.notices())
        files = [importing.source_at(name) for pattern in sources for name in command_lines.expanded(pattern)]
        reading = importing.read_sources(files, session.encounter, session.library)
        console.show("  " * line.depth + line.text for line in importing.review(reading))
        if (known := importing.already_in(reading, session.encounter)) and not update:
            console.warn([f"In the fight already: {listed(known)}. With --update they get the new sheet, not a twin."])
        if not dry_run:
            console.show_saved(fight, session.perform(importing.action_for(reading, update=update)).report)


def _without_and_with(encounter: Encounter, own_rules: Sequence[Path]) -> list[Encounter]:
    return [encounter, reduce(house_rules.under, own_rules, encounter)] if own_rules else [encounter]


def _compared(figures: Mapping[str, object], other: Mapping[str, object] | None = None) -> Mapping[str, object]:
    return figures if other is None else {**figures, "compared": other}


def _read(file: Path, *, quiet: bool = False) -> Fight:
    """A fight for looking at. A prep file is shown as the fight that it would start."""
    try:
        fight = Fight.open(file, read_only=True)
    except opening.IsPrep:
        prepared = campaigns.as_it_would_start(prep_files.load(file))
        fight = Fight.unstarted(file, prepared.encounter)
        fight.notices += prepared.warnings
    console.warn(() if quiet else fight.notices)
    return fight


def _read_for_players(file: Path) -> Fight:
    """Notices are left out, since they could name a secret."""
    fight = _read(file, quiet=True)
    if campaigns.awaits_the_crew(fight.encounter):
        raise Refusal("The GM has not begun this fight with the crew, so the players see nothing of it yet.")
    return fight


def _print_json(value: object) -> None:
    console.write([json.dumps(value, indent=2), "\n"])
