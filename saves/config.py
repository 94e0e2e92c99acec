"""`config.toml`: the theme, ASCII mode and remapped keys."""

import re
from collections.abc import Mapping
from pathlib import Path

import tomli_w
from attrs import field, frozen

from firefight.rules.schema.annotations import Key, Name
from firefight.rules.schema.reader import read
from firefight.saves import disk
from firefight.saves.folders import config_folder
from firefight.saves.reading import naming, read_text, read_toml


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
    """Rewrite just these lines, so that the user's own comments and keys stay."""
    path = config_path()
    text = read_text(path) if path.exists() else ""
    top, bracket, tables = re.split(r"(^\s*\[|\Z)", text, maxsplit=1, flags=re.M)
    top = re.sub(rf"^\s*({'|'.join(choices)})\s*=.*\n?", "", top, flags=re.M | re.I)
    with disk.writing(path):
        disk.replace(path, (tomli_w.dumps(choices) + top + bracket + tables).encode())
