"""`config.toml`: the theme, ASCII mode and remapped keys."""

from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

from firefight.rules.schema.annotations import Key, Name
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key
from firefight.saves.files import disk
from firefight.saves.files.folders import config_folder
from firefight.saves.files.reading import as_toml, naming, parse_toml, read_text, read_toml


@frozen(kw_only=True)
class Config:
    theme: Key | None = None
    ascii: bool = False
    keys: Mapping[Key, Name] = field(factory=dict)


def config_path() -> Path:
    return config_folder() / "config.toml"


def load() -> Config:
    if not config_path().exists():
        return Config()
    document = read_toml(config_path())
    with naming(config_path().name):
        config: Config = read(Config, document)
    return config


def remember(**choices: str | bool) -> None:
    """Write only these settings, so that the user's own comments and keys stay."""
    import tomlkit  # only a change of theme needs it

    path = config_path()
    text = read_text(path) if path.exists() else ""
    with naming(f"The choice is not remembered, because of {path.name}"):
        spellings = {key(word): word for word in parse_toml(text)}
    document = tomlkit.parse(as_toml(text))
    for name, choice in choices.items():
        document[spellings.get(name, name)] = choice
    with disk.writing(path):
        disk.replace(path, tomlkit.dumps(document).encode())
