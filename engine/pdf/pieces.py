"""Splits a PDF into a PDF for each page, which holds only what that page draws.

Each comes in pieces. What several pages use, such as a font, is the same piece in all of them.
"""

import re
import zlib
from base64 import b64encode
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, NameObject, StreamObject

from engine.worker import Refusal

_HEADER = b"%PDF-1.7\n"
_PAGE_KEYS = "/MediaBox", "/CropBox", "/Rotate", "/Group", "/Contents", "/Resources"
# Metadata, the paths of included figures, attached and outside files, scripts, and other pages.
_DROPPED = re.compile(
    r"/(Metadata|PieceInfo|PTEX.*|LastModified|CreatorInfo|AF|EF|F|Ref|OPI|AA|JS|Parent|Length)"
)
_NAME = re.compile(rb"/[^\s\0/\[\]<>(){}%]*")
# The segments of a JPEG that hold Exif, XMP, Photoshop's records and comments.
_JPEG_METADATA = b"\xe1\xed\xfe"


class Splitter:
    def __init__(self, content: BytesIO) -> None:
        self._reader = PdfReader(content)
        # By an object's new number: its text, and the objects that it refers to.
        self._texts: dict[int, bytes] = {}
        self._links: dict[int, set[int]] = {}
        self._numbers: dict[int, int] = {}
        # For each page, the text of its three own objects and the numbers of all the others.
        self._pages: list[tuple[list[bytes], set[int]]] = []

    def add(self, number: int) -> None:
        page, links = self._reader.pages[number - 1], set[int]()
        kept = {key: page.raw_get(key) for key in _PAGE_KEYS if key in page}
        contents = _resolved(page.get("/Contents", []))
        try:
            streams = contents if isinstance(contents, list) else [contents]
            resources = page.get("/Resources", {})
            kept["/Resources"] = _used(resources, streams)
            entries = self._entries(kept, links, resources)
        except (zlib.error, AttributeError, ValueError):  # as from an object of the wrong kind
            raise Refusal(f"its page {number} is damaged") from None
        # Without the list of layers, a hidden one would show.
        root = self._reader.root_object
        layers = {key: root.raw_get(key) for key in ["/OCProperties"] if key in root}
        own = [
            b"<</Type/Catalog/Pages 2 0 R%s>>" % self._entries(layers, links, {}),
            b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
            b"<</Type/Page/Parent 2 0 R%s>>" % entries,
        ]
        pending = list(links)
        while pending:
            pending += (new := self._links[pending.pop()] - links)
            links |= new
        self._pages.append((own, links))

    def pieces(self) -> list[list[str]]:
        """For each page, the pieces in base64 that make up its file."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for number in self._texts:
            users = tuple(index for index, (_, used) in enumerate(self._pages) if number in used)
            groups.setdefault(users, []).append(number)
        pieces, orders = (
            [[_base64(_HEADER)] for _ in self._pages],
            [list[int]() for _ in self._pages],
        )
        for users, numbers in groups.items():
            piece = _base64(b"".join(self._texts[number] for number in numbers))
            for index in users:
                pieces[index].append(piece)
                orders[index] += numbers
        for (own, _), order, of_page in zip(self._pages, orders, pieces, strict=True):
            of_page.append(_base64(self._ending(own, order)))
        return pieces

    def _ending(self, own: list[bytes], order: list[int]) -> bytes:
        """A page's own objects, and the table of where each object starts."""
        last = {number: _object(number, text) for number, text in enumerate(own, 1)}
        texts = {number: self._texts[number] for number in order} | last
        offset, rows = len(_HEADER), {0: b"0 1\n0000000000 65535 f \n"}
        for number, text in texts.items():
            rows[number] = b"%d 1\n%010d 00000 n \n" % (number, offset)
            offset += len(text)
        table = b"xref\n" + b"".join(rows[number] for number in sorted(rows))
        trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n" % (max(rows) + 1, offset)
        return b"".join([*last.values(), table, trailer, b"%%EOF\n"])

    def _entries(self, entries: Any, links: set[int], resources: Any) -> bytes:
        return b"".join(
            b"%s %s" % (NameObject(key).renumber(), self._text(value, links, resources))
            for key, value in entries.items()
        )

    def _text(self, item: Any, links: set[int], resources: Any) -> bytes:
        """An object as a PDF writes it. `resources` are those that a form would inherit."""
        if isinstance(item, IndirectObject):
            if (number := self._numbers.get(item.idnum)) is None:
                number = self._numbers[item.idnum] = len(self._numbers) + 4
                own = self._links[number] = set()
                self._texts[number] = _object(number, self._text(item.get_object(), own, resources))
            links.add(number)
            return b"%d 0 R" % number
        if isinstance(item, list):
            return b"[%s]" % b" ".join(self._text(each, links, resources) for each in item)
        if isinstance(item, _Names):
            return b"<<%s>>" % self._entries(item, links, resources)
        if item is None or (isinstance(item, dict) and item.get("/Type") in ("/Page", "/Catalog")):
            return b"null"
        if isinstance(item, dict):
            return self._dictionary(item, links, resources)
        item.write_to_stream(text := BytesIO())
        return text.getvalue()

    def _dictionary(self, item: Any, links: set[int], resources: Any) -> bytes:
        kept = {key: value for key, value in item.items() if not _DROPPED.fullmatch(key)}
        is_stream, resources = isinstance(item, StreamObject), item.get("/Resources", resources)
        if "/CharProcs" in item:
            kept["/CharProcs"] = _Names(item["/CharProcs"])
            kept["/Resources"] = _used(resources, item["/CharProcs"].values())
        elif is_stream and "/BBox" in item:
            kept["/Resources"] = _used(resources, [item])
        entries = self._entries(kept, links, resources)
        if not is_stream:
            return b"<<%s>>" % entries
        data = _without_exif(StreamObject.get_data(item))  # as it is stored, still compressed
        return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(data), data)


class _Names(dict[str, Any]):
    """A dictionary whose keys the PDF's writer chose, so that none of them means metadata."""


def _used(resources: Any, streams: Any) -> _Names:
    """The resources that some streams name. Many writers give every page those of all pages."""
    content = b" ".join(_decoded(stream.get_object()) for stream in streams)
    names = {NameObject.read_from_stream(BytesIO(n), None) for n in set(_NAME.findall(content))}
    used = _Names()
    for kind, entries in _resolved(resources).items():
        if isinstance(entries := _resolved(entries), dict):
            used[kind] = _Names({name: entry for name, entry in entries.items() if name in names})
    return used


def _resolved(item: Any) -> Any:
    return item.get_object() if isinstance(item, IndirectObject) else item


def _decoded(stream: Any) -> bytes:
    """pypdf, like pdfium, would pass over damage and leave the page half empty."""
    if stream.get("/Filter") == "/FlateDecode" and "/DecodeParms" not in stream:
        return zlib.decompressobj().decompress(StreamObject.get_data(stream))
    return stream.get_data()


def _without_exif(data: bytes) -> bytes:
    """A JPEG without its metadata, and any other data as it is."""
    if not data.startswith(b"\xff\xd8\xff"):
        return data
    kept, at = data[:2], 2
    while data[at : at + 1] == b"\xff" and data[at + 1] >= 0xE0:
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if data[at + 1] not in _JPEG_METADATA:
            kept += data[at:end]
        at = end
    return kept + data[at:]


def _object(number: int, text: bytes) -> bytes:
    return b"%d 0 obj\n%s\nendobj\n" % (number, text)


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
