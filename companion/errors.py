"""The one error that bad input raises."""

from pathlib import PurePath


class InputError(Exception):
    """A file or an option can't be used. As text, it is one line that names it and gives the cause."""

    def __init__(self, source: PurePath | str, cause: str) -> None:
        super().__init__(" ".join(f"{source}: {cause}".splitlines()))
        self.source = source
        self.cause = cause
