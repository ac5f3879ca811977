"""What the worker's process does with pdfium, which is built without a script engine."""

import ctypes
import math
from base64 import b64decode
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from engine.worker import Refusal

_MOST_PAGES = 2000
_MOST_LETTERS, _LONGEST_TITLE = 20_000, 120
# Left, top, width and height, as shares of a page.
Place = tuple[float, float, float, float]


def _opened(content: bytes) -> pdfium.PdfDocument:
    if b"%PDF" not in content[:1024]:
        raise Refusal("it is not a PDF")
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal("it is encrypted; save a copy without a password") from None
        raise Refusal("it is damaged") from None


def _joined(pieces: Sequence[str]) -> pdfium.PdfDocument:
    return _opened(b"".join(map(b64decode, pieces)))


def _page(document: pdfium.PdfDocument, index: int = 0, number: int = 1) -> pdfium.PdfPage:
    """`number` is the one that the page has in the lecturer's PDF."""
    try:
        page = document[index]
    except pdfium.PdfiumError:
        raise Refusal(f"its page {number} is damaged") from None
    if not min(page.get_size()) > 0:
        raise Refusal(f"its page {number} is cropped to nothing")
    return page


def read(content: bytes, chosen: Sequence[int] | None) -> Iterator[object]:
    """The number of pages, then the title and text of each chosen page, then the pieces of each."""
    from engine.pdf.pieces import Splitter  # Drawing needs no pypdf.

    document = _opened(content)
    count = len(document)
    if missing := next((number for number in chosen or () if number > count), None):
        raise Refusal(f"it has no page {missing}: its last is {count}")
    if len(numbers := chosen or range(1, count + 1)) > _MOST_PAGES:
        raise Refusal(f"it has {count:,} pages, and the limit is {_MOST_PAGES:,}")
    yield count
    for number in numbers:
        page = _page(document, number - 1, number)
        # Marks that were drawn on the page become part of it, since annotations are dropped.
        if _has_marks(page):
            page.set_mediabox(*page.get_bbox())  # Flattening would forget one that is inherited.
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        text = page.get_textpage()
        yield _title(text), _tidy(text.get_text_bounded())[:_MOST_LETTERS]
        page.close()
    # The copy is repaired and not encrypted, so pypdf sees what pdfium saw.
    document.save(copy := BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
    splitter = Splitter(copy)
    for number in numbers:
        splitter.add(number)
        yield number
    pages = splitter.pieces()
    for number, pieces in zip(numbers, pages, strict=True):
        # A page that cannot be drawn, or not in time, is refused now and not in front of a class.
        with _joined(pieces) as alone:
            page = _page(alone, number=number)
            page.render(scale=400 / max(page.get_size()))
        yield number
    yield pages


def _has_marks(page: pdfium.PdfPage) -> bool:
    """Whether it has annotations other than links."""
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation := raw.FPDFPage_GetAnnot(page, index)))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _tidy(text: str) -> str:
    """On one line. pdfium marks a hyphen at the end of a line with a control character."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def _title(text: pdfium.PdfTextPage) -> str:
    """The first run of words in the largest type, with any formula among them."""
    letters, size, matrix = [], 0.0, raw.FS_MATRIX()
    for index in range(min(text.count_chars(), _MOST_LETTERS)):
        letter = chr(raw.FPDFText_GetUnicode(text, index))
        if letter.isalpha():
            raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
        letters.append((letter, round(size, 1)))
    lines = [list(line) for is_end, line in groupby(letters, lambda x: x[0] == "\n") if not is_end]
    sized = [("".join(c for c, _ in line), _usual_size(line)) for line in lines]
    largest = max((size for _, size in sized), default=0)
    first = next((run for size, run in groupby(sized, lambda x: x[1]) if size == largest), ())
    return _tidy(" ".join(line for line, _ in first))[:_LONGEST_TITLE]


def _usual_size(line: list[tuple[str, float]]) -> float:
    """The median size of a line's letters. A lone sign, such as a large sum, has none."""
    sizes = sorted(size for letter, size in line if letter.isalpha())
    return sizes[len(sizes) // 2] if len(sizes) > 1 else 0


def draw(pieces: Sequence[str], width: int, height: int) -> Iterator[tuple[int, int, bytes]]:
    """The page as large as fits that many pixels: its width, its height and its rows of BGRX."""
    page = _page(_joined(pieces))
    scale = min(width / page.get_width(), height / page.get_height())
    # pdfium rounds up, which must not add a pixel.
    bitmap = page.render(scale=scale * (1 - 1e-6), prefer_bgrx=True)
    yield bitmap.width, bitmap.height, bytes(bitmap.buffer)


def overlay(path: str, figures: Sequence[tuple[int, Place, Sequence[str]]]) -> Iterator[object]:
    """Sets each figure on a page of a PDF file, as vectors. The last item is the new content."""
    from pypdf import PdfWriter

    document = pdfium.PdfDocument(path)
    for index, (left, top, width, height), pieces in figures:
        page, source = document[index], _joined(pieces)
        (across, down), (own_width, own_height) = page.get_size(), source[0].get_size()
        matrix = pdfium.PdfMatrix().scale(width * across / own_width, height * down / own_height)
        form = source.page_as_xobject(0, document).as_pageobject()
        form.transform(matrix.translate(left * across, (1 - top - height) * down))
        page.insert_obj(form)
        page.gen_content()
        yield index
    document.save(copy := BytesIO())
    yield len(document)
    writer = PdfWriter(clone_from=copy)
    yield len(document)
    writer.compress_identical_objects()  # Each figure has brought its own copy of the fonts.
    writer.write(content := BytesIO())
    yield content.getvalue()
