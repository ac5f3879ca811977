"""Names the kinds of file that are not read, and says how to get a table out of each."""

import codecs
import re

from engine.model import LessonError
from engine.tables.choices import AmbiguousTable
from engine.tables.file import TableFile

_AS_CSV = "export the table as CSV"
_COPY = "copy the table in it and paste that"
_UNPACK = "unpack it first"
_TEXT_START = rb"(?i)(\xef\xbb\xbf)?\s*"

# A pattern for the first bytes, what such a file is, and the remedy.
_BY_SIGNATURE = (
    (
        rb"RD[ABX][23]\n|[AX]\n\0\0\0[\x02\x03]|A\n[23]\n\d{6}\n",
        "an R data file",
        "export the table from R with write.csv",
    ),
    (rb"%PDF-", "a PDF document", _COPY),
    (rb"\{\\rtf", "an RTF document", _COPY),
    (rb"MATLAB 7\.3", "a MATLAB 7.3 file", "save it again with the option -v7"),
    (rb"Octave-1-[LB]", "a file in Octave's binary format", "save it again with the option -v7"),
    (rb"\x89HDF", "an HDF5 file", _AS_CSV),
    (rb"CDF[\x01\x02\x05]", "a NetCDF file", _AS_CSV),
    (rb"\x80[\x02-\x05]", "a Python pickle", f"loading one can run code, so {_AS_CSV}"),
    (rb"ARROW1|FEA1", "an Arrow or Feather file", "export the table as Parquet or CSV"),
    (rb"SQLite format 3", "an SQLite database", _AS_CSV),
    (rb"\$FL[23]@", "an SPSS file", _AS_CSV),
    (rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0", "a Stata file", _AS_CSV),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "a SAS file", _AS_CSV),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*", "a picture", "import the data behind it"),
    (rb"(?s).{257}ustar[\0 ]", "a tar archive", _UNPACK),
    (rb"7z\xbc\xaf", "a 7-Zip archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard file", _UNPACK),
    (rb"\x1f\x9d", "a Unix .Z file", _UNPACK),
    (rb"version \S+git-lfs", "a Git LFS pointer", "download the file that it stands for"),
    (
        _TEXT_START + rb"<(!doctype html|html|table)\b",
        "a web page",
        f"download the raw data file instead, or {_COPY}",
    ),
    (_TEXT_START + rb"<\?xml", "an XML file", _AS_CSV),
)
# A part that a zip container holds.
_BY_PART = (
    ("word/document.xml", "a Word document", _COPY),
    ("ppt/presentation.xml", "a PowerPoint presentation", _COPY),
    ("Index/Document.iwa", "an Apple Numbers, Pages or Keynote file", _AS_CSV),
)
# The name of a stream in an older Office file.
_BY_STREAM = (
    ("WordDocument", "a Word document", _COPY),
    ("PowerPoint Document", "a PowerPoint presentation", _COPY),
    ("EncryptedPackage", "an Office file with a password", "save it again without one"),
)
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = re.compile(rb"mimetypeapplication/vnd\.oasis\.opendocument\.(text|presentation)")
_CONTROL_CHARACTER = re.compile(rb"[\0-\x08\x0e-\x19]")


def refuse_other_formats(file: TableFile) -> None:
    content = file.content
    found = [refusal for pattern, *refusal in _BY_SIGNATURE if re.match(pattern, content)]
    found += [refusal for part, *refusal in _BY_PART if part in file.zip_names]
    # A workbook may have a document embedded in it.
    if content.startswith(OLE_SIGNATURE) and "Workbook".encode("utf_16_le") not in content:
        found += [refusal for name, *refusal in _BY_STREAM if name.encode("utf_16_le") in content]
    if file.zip and _OPEN_DOCUMENT.search(content[:200]):
        found.append(["an OpenDocument text or presentation", _COPY])
    if found:
        kind, remedy = found[0]
        subject = f"{file.member} in the zip archive" if file.member else "this"
        raise LessonError(f"{subject} is {kind}, which cannot be imported; {remedy}")


def refuse_binary(file: TableFile) -> None:
    """Refuses a file that starts with bytes that text does not have, unless it is UTF-16."""
    if file.chosen_encoding or file.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    start = file.content[:2048].rstrip(b"\0")
    if not start or len(_CONTROL_CHARACTER.findall(start)) > len(start) // 50:
        raise AmbiguousTable(
            f"this is a binary file that is damaged or of an unknown format; {_AS_CSV}. "
            "If it is UTF-16 text, choose that encoding",
            "encoding",
        )
