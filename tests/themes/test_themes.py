import pytest

from firefight.saves.files.reading import read_toml
from firefight.themes import fewer_colors, loader
from support.fights import INIT, start, write
from support.screen import playing

SHIPPED = sorted(loader.SHIPPED.glob("*.toml"))


def contrast(ink, paper):
    """As WCAG 2 defines it."""

    def luminance(color):
        parts = [int(color[n : n + 2], 16) / 255 for n in (1, 3, 5)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (ink, paper)))
    return (lighter + 0.05) / (darker + 0.05)


def in_256(colors):
    return {role: f"#{bytes(fewer_colors.PALETTE[n]).hex()}" for role, n in fewer_colors.numbered(colors).items()}


@pytest.mark.parametrize("shown", [dict, in_256])
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_shipped_themes_are_whole_and_readable(path, shown):
    colors = shown(read_toml(path)["colors"])
    assert len({*colors.values()}) == len({*read_toml(path)["colors"].values()})
    for paper in ("background", "bar"):
        channels = zip(*(bytes.fromhex(colors[role][1:]) for role in ("selection", paper)), strict=True)
        assert max(abs(one - other) for one, other in channels) >= 10, paper
    assert set(colors) == set(loader.ROLES)
    for role in set(colors) - {"background", "bar", "selection", "faint"}:
        assert min(contrast(colors[role], colors[paper]) for paper in ("background", "bar")) >= 4.5, role
        assert contrast(colors[role], colors["selection"]) >= 3, role


def background(screen):
    return next(iter(screen.strips[12])).style.bgcolor.name


async def test_a_theme_is_previewed_live_and_remembered(tmp_path, home):
    write(home / "config.toml", '# mine\n[keys]\nnext = "space"\n')
    async with playing(start(tmp_path / "a")) as screen:
        neon = background(screen)
        await screen.type("T<right>")
        assert background(screen) == "#faf7f0"
        await screen.type("<escape>")
        assert background(screen) == neon
        await screen.type("T<right><enter>")
    async with playing(start(tmp_path / "b")) as screen:
        assert background(screen) == "#faf7f0"
    assert {"# mine", 'next = "space"'} <= {*(home / "config.toml").read_text().splitlines()}


async def test_a_terminal_of_256_colors_gets_the_theme_by_their_numbers(tmp_path, monkeypatch):
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "xterm-256color")
    async with playing(start(tmp_path)) as screen:
        assert background(screen) == "color(233)"


async def test_an_own_theme_works_and_a_broken_one_is_named_and_skipped(tmp_path, home):
    write(home / "themes/mine.toml", 'name = "Mine[/]"\n[Colors]\nBackground = "#012"')
    write(home / "themes/bad.toml", '[colors]\nwound = "reddish"')
    write(home / "config.toml", 'theme = "mine"')
    async with playing(start(tmp_path)) as screen:
        assert background(screen) == "#001122"
        await screen.type("T")
        assert "Mine[/]" in screen
        assert 'Skipped: bad.toml: wound is "reddish"' in screen


@pytest.mark.parametrize(("config", "says"), [('theme = "neno"', "Did you mean neon?"), ("theme = ", "line 1")])
async def test_a_broken_config_is_named_and_play_goes_on(tmp_path, home, config, says):
    write(home / "config.toml", config)
    async with playing(start(tmp_path)) as screen:
        assert says in screen
        assert "A Rook" in screen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_ascii_mode_draws_nothing_else(tmp_path, size):
    async with playing(start(tmp_path, INIT, "wound rook 2", "stun rook 1", "set annex tally 1"), size) as screen:
        await screen.type("Ta<enter>")
        assert "##/." in screen
        for keys in ("a", "bi", "<escape>?", "2", "3", "<escape>e<enter>", "<escape>l", "<escape>+", "<escape>Q"):
            await screen.type(keys)
            assert screen.text.isascii(), keys
