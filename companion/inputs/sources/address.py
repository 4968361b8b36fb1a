"""The address of a stream. Only the device that opens it sees its password."""

from dataclasses import dataclass
from urllib.parse import urlsplit

_SCHEMES = ("http", "https", "rtsp", "rtsps")


@dataclass(frozen=True, repr=False)
class Address:
    """As text it is the host alone, since cameras also take passwords in the path and in the query."""

    secret: str

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.secret)
            usable = parts.scheme in _SCHEMES and bool(parts.hostname) and parts.port != 0
        except ValueError:
            usable = False
        # With a slash in the password, the user's name would pass for the host.
        if not usable or "@" in parts.path + parts.query + parts.fragment or " " in self.secret:
            raise ValueError("not the address of a stream")

    @property
    def url(self) -> str:
        """With the password. A tablet's keyboard starts with a capital, and FFmpeg knows no `Http`."""
        scheme, colon, rest = self.secret.partition(":")
        return scheme.lower() + colon + rest

    def __repr__(self) -> str:
        parts = urlsplit(self.secret)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
