"""Where the players' page is to be served, as far as the command line has said."""

import os
from typing import NamedTuple
from urllib.parse import urlsplit

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted


class ShareAddress(NamedTuple):
    at_once: bool = False
    """Sharing starts as soon as a fight is open."""
    host: str = ""
    port: int | None = None
    public_url: str = ""

    @property
    def wanted_host(self) -> str:
        """A tunnel connects from this computer, so then nothing else need be let in."""
        return self.host or os.environ.get("FIREFIGHT_HOST", "") or ("127.0.0.1" if self.public_url else "")


def share_address_of(share: bool, host: str, port: int | None, public_url: str) -> ShareAddress:
    return ShareAddress(share, host.strip().strip("[]"), port, _public_address(public_url))


def _public_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if url and not (
        sound and not (parts.query or parts.fragment) and url.isprintable() and " " not in url and len(url) <= 200
    ):
        raise Refusal(
            f"--public-url {quoted(url)} is no web address. Give the tunnel's, such as https://gm.example.net"
        )
    usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")  # which browsers leave out of the Origin
    return parts._replace(netloc=parts.netloc.removesuffix(usual_port)).geturl().rstrip("/")
