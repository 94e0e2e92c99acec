from itertools import count

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real data folder or the colors of the terminal that runs it, and none listens on a network."""
    monkeypatch.setenv("FIREFIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FIREFIGHT_HOST", "127.0.0.1")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def the_same_dice_every_time(monkeypatch):
    monkeypatch.setattr("firefight.saves.prep.prep_files.new_seed", count(1).__next__)


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """No test touches the real one."""
    copied = []
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr("pyperclip.copy", copied.append)
    return copied
