"""The user's config file, and the theme that it names."""

from firefight.app.screen.palette import Depth, Palette
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted, suggestion
from firefight.saves import config
from firefight.saves.files.folders import config_folder
from firefight.saves.files.reading import read_shipped, read_toml
from firefight.themes import loader


class Preferences:
    """It starts with the defaults, so that a broken file costs no more than a message."""

    def __init__(self, depth: Depth, *, unicode: bool) -> None:
        self.config = config.Config()
        theme = loader.load(loader.SHIPPED / f"{loader.DEFAULT}.toml", read_shipped)
        self.palette = Palette(theme, depth, ascii_only=not unicode)

    def load(self) -> None:
        self.config = config.load()
        self.palette.ascii_only |= self.config.ascii
        if name := self.config.theme:
            files = loader.theme_files(config_folder() / "themes")
            if name not in files:
                raise Refusal(f"config.toml: there is no theme {quoted(name)}. {suggestion(name, files)}")
            self.palette.theme = loader.load(files[name], read_toml)
