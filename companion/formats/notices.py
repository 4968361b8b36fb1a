"""What a reader has to say of a source, beside the moves that it read."""

from dataclasses import dataclass

from companion.formats.values import Json
from companion.words.language import _
from companion.words.rulebook import labelled


@dataclass(frozen=True)
class Notice:
    source: str  # A file's name, or a time in a video.
    text: str


@dataclass(frozen=True)
class Notices:
    warnings: tuple[Notice, ...] = ()
    failure: str = ""  # Why the source wasn't read to its end.

    @property
    def as_json(self) -> Json:
        warnings = [{"source": warning.source, "text": warning.text} for warning in self.warnings]
        return {"warnings": warnings} | ({"error": self.failure} if self.failure else {})

    @property
    def lines(self) -> list[str]:
        lines = [labelled(_("Warning"), labelled(warning.source, warning.text)) for warning in self.warnings]
        return lines + [labelled(_("This sheet is partial"), self.failure)] * bool(self.failure)


NO_NOTICES = Notices()
