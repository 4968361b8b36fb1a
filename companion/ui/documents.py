"""Files on Android, where an app sees no folder but its own. It has not been tried on a device.

The system's picker grants one document at a time, so no storage permission is needed.
"""

import mimetypes
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from android import activity, mActivity
from jnius import JavaException, autoclass, cast
from kivy.clock import mainthread

_Intent = autoclass("android.content.Intent")
_String = autoclass("java.lang.String")

_RESULT_OK = -1
_CHUNK = 1_000_000  # Bytes.


class Document:
    """Reading and writing raise `OSError`. They may wait on the network, for a document in the cloud."""

    def __init__(self, uri: Any) -> None:
        self._uri, self._resolver = uri, mActivity.getContentResolver()

    @property
    def name(self) -> str:
        with _as_os_error():
            rows = self._resolver.query(self._uri, ["_display_name"], None, None, None)
            name = rows.getString(0) if rows and rows.moveToFirst() else None
            if rows:
                rows.close()
        # Another app supplies it, and it becomes a file's name.
        return Path(name or "").name.lstrip(".") or "document"

    def fetch(self, most: int) -> Path:
        """A copy of about `most` bytes at most, alone in its folder. It lasts until the next one."""
        folder = Path(tempfile.gettempdir()) / "picked"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        copy = folder / self.name
        with self._opened("r") as file, copy.open("wb") as out:
            while out.tell() < most and (chunk := file.read(_CHUNK)):
                out.write(chunk)
        return copy

    @contextmanager
    def writing(self) -> Iterator[IO[bytes]]:
        with self._opened("w") as file:
            # Since Android 10, "w" keeps the end of a longer document. Not every provider knows "wt".
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                file.truncate()
            yield file

    def open(self) -> None:
        intent = _Intent(_Intent.ACTION_VIEW)
        intent.setDataAndType(self._uri, self._resolver.getType(self._uri) or "*/*")
        intent.addFlags(_Intent.FLAG_GRANT_READ_URI_PERMISSION)
        # With no app for it, this throws ActivityNotFoundException.
        with _as_os_error():
            mActivity.startActivity(intent)

    def share(self) -> None:
        intent = _Intent(_Intent.ACTION_SEND)
        intent.setType(self._resolver.getType(self._uri) or "*/*")
        intent.putExtra(_Intent.EXTRA_STREAM, cast("android.os.Parcelable", self._uri))
        intent.addFlags(_Intent.FLAG_GRANT_READ_URI_PERMISSION)
        mActivity.startActivity(_Intent.createChooser(intent, None))

    @contextmanager
    def _opened(self, mode: str) -> Iterator[IO[bytes]]:
        with _as_os_error():
            if (descriptor := self._resolver.openFileDescriptor(self._uri, mode)) is None:
                raise OSError
            try:
                # Java must be the one to close it: that tells the document's owner that it is complete.
                with open(descriptor.getFd(), f"{mode}b", closefd=False) as file:
                    yield file
            finally:
                descriptor.close()


Chosen = Callable[[Document], object]


class Documents:
    """`chosen` is called on the screen's thread, and not at all if the players back out."""

    def __init__(self) -> None:
        self._waiting: dict[int, Chosen] = {}
        self._requests = count(1)
        activity.bind(on_activity_result=mainthread(self._answered))

    def open(self, media_type: str, chosen: Chosen) -> None:
        self._ask(_Intent(_Intent.ACTION_OPEN_DOCUMENT), media_type, chosen)

    def create(self, stem: str, suffix: str, chosen: Chosen) -> None:
        intent = _Intent(_Intent.ACTION_CREATE_DOCUMENT)
        # Given a Python string, pyjnius may call the overload for char[], which the picker ignores.
        intent.putExtra(_Intent.EXTRA_TITLE, _String(stem + suffix))
        self._ask(intent, mimetypes.types_map[suffix], chosen)

    def _ask(self, intent: Any, media_type: str, chosen: Chosen) -> None:
        intent.addCategory(_Intent.CATEGORY_OPENABLE)
        intent.setType(media_type)
        self._waiting[request := next(self._requests)] = chosen
        mActivity.startActivityForResult(intent, request)

    def _answered(self, request: int, result: int, intent: Any) -> None:
        chosen = self._waiting.pop(request, None)
        if chosen and result == _RESULT_OK and intent and (uri := intent.getData()):
            chosen(Document(uri))


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except JavaException as error:
        raise OSError(None, error.innermessage) from error
