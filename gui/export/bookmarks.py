"""Bookmarks for a PDF, which Qt cannot write.

They go on the end of the file, as an update, since pypdf's writer would hold every page in memory.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from pypdf import PdfReader


def add_bookmarks(path: Path, parts: Sequence[tuple[str, int]]) -> None:
    """Adds a bookmark for each part, which is a title and the index of its first page."""
    with path.open("rb+") as file:
        reader = PdfReader(file)
        pages = [page.indirect_reference.idnum for page in reader.pages if page.indirect_reference]
        catalog, info = (reader.trailer.raw_get(key).idnum for key in ("/Root", "/Info"))
        root = reader.root_object
        kept = " ".join(f"{key} {root.raw_get(key).idnum} 0 R" for key in root if key != "/Type")
        outline = reader.trailer.raw_get("/Size")
        first, last = outline + 1, outline + len(parts)
        objects = {
            catalog: f"/Type /Catalog {kept} /Outlines {outline} 0 R",
            outline: f"/Type /Outlines /First {first} 0 R /Last {last} 0 R /Count {len(parts)}",
        }
        for number, (title, page) in enumerate(parts, first):
            objects[number] = (
                f"/Title <feff{title.encode('utf-16-be').hex()}> /Parent {outline} 0 R"
                f" /Dest [{pages[page]} 0 R /Fit]"
            )
            if number > first:
                objects[number] += f" /Prev {number - 1} 0 R"
            if number < last:
                objects[number] += f" /Next {number + 1} 0 R"

        file.seek(-40, os.SEEK_END)
        earlier_index = int(file.read().split(b"startxref")[1].split()[0])
        index = "xref\n0 1\n0000000000 65535 f \n"
        for number, entries in objects.items():
            index += f"{number} 1\n{file.tell():010} 00000 n \n"
            file.write(f"{number} 0 obj\n<< {entries} >>\nendobj\n".encode())
        trailer = f"/Size {last + 1} /Root {catalog} 0 R /Info {info} 0 R /Prev {earlier_index}"
        file.write(f"{index}trailer\n<< {trailer} >>\nstartxref\n{file.tell()}\n%%EOF\n".encode())
