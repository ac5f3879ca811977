"""Small PDFs, written by hand."""

import re
import zlib

SECRET = b"top-secret"
RED_CORNER = b"1 0 0 rg 0 0 80 45 re f 0 g "


def stream(content, entries=b""):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(content), content)


def inflated(content):
    """A PDF, followed by what its compressed streams hold."""
    starts = (match.end() for match in re.finditer(rb"stream\r?\n(?=x)", content))
    return content + b"".join(zlib.decompressobj().decompress(content[at:]) for at in starts)


def drawn(text):
    """A title in large type, then any words after a colon, and a red corner at the lower left."""
    title, _, words = text.encode().partition(b": ")
    return RED_CORNER + b"BT /F 9 Tf 20 100 Td (%s) Tj /F 16 Tf 0 50 Td (%s) Tj ET" % (words, title)


def pdf(*pages, page_keys=b"", ballast=b"", more=()):
    """Each page is a text, or its content in bytes. All share a font and one list of resources.

    Page N is a form named /PN, as some writers have it. The objects in `more` start at number 7.
    """
    first, count = 7 + len(more), len(pages)
    kids = b" ".join(b"%d 0 R" % (first + 3 * index) for index in range(count))
    forms = b"".join(b"/P%d %d 0 R" % (index, first + 3 * index + 2) for index in range(count))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/Metadata 5 0 R/OpenAction<</S/JavaScript/JS 5 0 R>>"
        b"/Names<</EmbeddedFiles<</Names[(a)<</EF<</F 5 0 R>>>>]>>>>>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 320 180]>>" % (kids, count),
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Ballast 6 0 R>>>>"
        b"/XObject<<%s>>>>" % forms,
        b"<</Author(%s)>>" % SECRET,
        stream(SECRET),
        stream(ballast),
        *more,
    ]
    for index, page in enumerate(pages):
        link = b"<</Subtype/Link/Rect[0 0 9 9]/Dest[%d 0 R/Fit]/Contents(%s)>>" % (first, SECRET)
        form = b"/Subtype/Form/BBox[0 0 320 180]/Resources 3 0 R/PTEX.FileName(/home/%s)" % SECRET
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents %d 0 R"
            b"/Metadata 5 0 R/Annots[%s]%s>>" % (first + 3 * index + 1, link, page_keys),
            stream(zlib.compress(b"/P%d Do" % index), b"/Filter/FlateDecode"),
            stream(drawn(page) if isinstance(page, str) else page, form),
        ]
    content, table = b"%PDF-1.7\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, text in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, text)
    trailer = b"trailer\n<</Size %d/Root 1 0 R/Info 4 0 R>>\n" % (len(objects) + 1)
    return content + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(content)


def endless():
    """A page that paints the whole of itself, half clear, a million times."""
    clear = b"/Resources<</ExtGState<</G<</ca 0.5>>>>>>"
    content = zlib.compress(b"/G gs " + b"0 0 m 320 9 l 300 180 l 0 170 l f\n" * 10**6)
    keys = b"/Contents 7 0 R" + clear
    return pdf("Slow", page_keys=keys, more=[stream(content, b"/Filter/FlateDecode")])
