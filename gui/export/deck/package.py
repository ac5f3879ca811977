"""The zip file of an Office document, with its lists of parts and of links between them."""

from hashlib import sha256
from pathlib import Path, PurePosixPath
from posixpath import relpath
from zipfile import ZIP_STORED, ZipFile

SCHEMAS = "http://schemas.openxmlformats.org"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# The kinds of link that are not among those of an Office document.
_OTHER_LINKS = {
    "core-properties": f"{SCHEMAS}/package/2006/relationships/metadata",
    "media": "http://schemas.microsoft.com/office/2007/relationships",
}
_TYPES_BY_SUFFIX = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "xml": "application/xml",
    "png": "image/png",
    "mp4": "video/mp4",
}


class Links:
    """The links of one part, each a kind and the name of another part."""

    def __init__(self, *links: tuple[str, str]) -> None:
        self._ids: dict[tuple[str, str], str] = {}
        for link in links:
            self.to(*link)

    def to(self, kind: str, target: str) -> str:
        """The id of a link, which is added if it is new."""
        return self._ids.setdefault((kind, target), f"rId{len(self._ids) + 1}")

    def xml(self, folder: PurePosixPath) -> str:
        entries = []
        for (kind, target), link_id in self._ids.items():
            family = _OTHER_LINKS.get(kind, f"{SCHEMAS}/officeDocument/2006/relationships")
            way = relpath(f"/{target}", f"/{folder}")
            entries.append(f'<Relationship Id="{link_id}" Type="{family}/{kind}" Target="{way}"/>')
        namespace = f"{SCHEMAS}/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(entries)}</Relationships>'


class Package:
    """Writes each part as it comes, so that a long deck takes no more memory than a short one."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._types: dict[str, str] = {}
        self._pictures: dict[bytes, str] = {}
        self._videos = 0

    def add(self, name: str, kind: str, xml: str, links: Links | None = None) -> None:
        """`kind` is what tells the part's content type from the others."""
        self._types[name] = f"application/vnd.openxmlformats-{kind}+xml"
        self._write(name, xml)
        if links:
            part = PurePosixPath(name)
            self._write(f"{part.parent}/_rels/{part.name}.rels", links.xml(part.parent))

    def add_picture(self, png: bytes) -> str:
        """Returns the part's name. A picture that comes twice is stored once."""
        if (key := sha256(png).digest()) not in self._pictures:
            self._pictures[key] = f"ppt/media/image{len(self._pictures) + 1}.png"
            self._archive.writestr(self._pictures[key], png, ZIP_STORED)
        return self._pictures[key]

    def add_video(self, path: Path) -> str:
        """Returns the part's name."""
        self._videos += 1
        self._archive.write(path, name := f"ppt/media/media{self._videos}.mp4", ZIP_STORED)
        return name

    def finish(self, links: Links) -> None:
        """Writes the links by which a reader enters the package, and the list of its parts."""
        self._write("_rels/.rels", links.xml(PurePosixPath()))
        defaults = "".join(
            f'<Default Extension="{suffix}" ContentType="{kind}"/>'
            for suffix, kind in _TYPES_BY_SUFFIX.items()
        )
        parts = "".join(
            f'<Override PartName="/{name}" ContentType="{kind}"/>'
            for name, kind in self._types.items()
        )
        namespace = f"{SCHEMAS}/package/2006/content-types"
        self._write("[Content_Types].xml", f'<Types xmlns="{namespace}">{defaults}{parts}</Types>')

    def _write(self, name: str, xml: str) -> None:
        self._archive.writestr(name, _DECLARATION + xml)
