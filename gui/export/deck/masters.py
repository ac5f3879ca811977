"""What all slides share: the theme, the master with its layouts, and the master of the notes."""

from gui.export.deck import shapes
from gui.export.deck.package import Links, Package
from gui.export.deck.shapes import FONT, NAMESPACES, Size
from gui.frames.geometry import Rect

PRESENTATION = "officedocument.presentationml"
MASTER = "ppt/slideMasters/slideMaster1.xml"
NOTES_MASTER = "ppt/notesMasters/notesMaster1.xml"
TITLE_ONLY = "ppt/slideLayouts/slideLayout1.xml"
THEME = "ppt/theme/theme1.xml"
# The ids of masters and layouts are counted together, from here.
MASTER_ID = 2**31
NOTES_PAGE = Size(6_858_000, 9_144_000)

_BODY = 'type="body" idx="1"'
_GROUND = '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>'
_COLOURS = {
    "dk1": "1B2330",
    "lt1": "FFFFFF",
    "dk2": "44505F",
    "lt2": "EEF1F5",
    "accent1": "0072B2",
    "accent2": "E69F00",
    "accent3": "009E73",
    "accent4": "CC79A7",
    "accent5": "56B4E9",
    "accent6": "D55E00",
    "hlink": "0072B2",
    "folHlink": "7A4E9E",
}
_COLOUR_MAP = (
    '<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" '
    'accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" '
    'folHlink="folHlink"/>'
)


def page(tag: str, tree: str, timing: str = "", attributes: str = "", name: str = "") -> str:
    """A slide, a page of notes or a layout, in its master's colours."""
    return (
        f'<p:{tag} {NAMESPACES} {attributes}><p:cSld name="{name}">{tree}</p:cSld>'
        f"<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>{timing}</p:{tag}>"
    )


def notes_tree(text: str, slide_place: str = "", text_place: str = "") -> str:
    return shapes.tree(
        shapes.placeholder(2, "Slide", 'type="sldImg" idx="2"', place=slide_place),
        shapes.placeholder(3, "Notes", _BODY, shapes.text_body(text), text_place),
    )


def add_to(package: Package, slide: Size) -> None:
    _add_slide_master(package, slide)
    _add_notes_master(package, slide)


def _add_slide_master(package: Package, slide: Size) -> None:
    links, listed = Links(), []
    content = shapes.placeholder(3, "Content", 'idx="1"', shapes.text_body("Text"))
    # The second is for the slides that a lecturer adds.
    layouts = {
        TITLE_ONLY: ("titleOnly", "Title Only", ""),
        "ppt/slideLayouts/slideLayout2.xml": ("obj", "Title and Content", content),
    }
    for number, (part, (kind, name, body)) in enumerate(layouts.items(), MASTER_ID + 1):
        tree = shapes.tree(shapes.title("Title"), body)
        xml = page("sldLayout", tree, attributes=f'type="{kind}" preserve="1"', name=name)
        package.add(part, f"{PRESENTATION}.slideLayout", xml, Links(("slideMaster", MASTER)))
        listed.append(f'<p:sldLayoutId id="{number}" r:id="{links.to("slideLayout", part)}"/>')

    title_place, body_place = Rect(0.05, 0.04, 0.9, 0.16), Rect(0.05, 0.23, 0.9, 0.7)
    tree = shapes.tree(
        shapes.title("Title", slide.place(title_place)),
        shapes.placeholder(3, "Text", _BODY, shapes.text_body("Text"), slide.place(body_place)),
    )
    bullets = "".join(_level(n, 26 - 2 * n, "mn", has_bullet=True) for n in range(1, 6))
    xml = (
        f"<p:sldMaster {NAMESPACES}><p:cSld>{_GROUND}{tree}</p:cSld>{_COLOUR_MAP}"
        f"<p:sldLayoutIdLst>{''.join(listed)}</p:sldLayoutIdLst>"
        f"<p:txStyles><p:titleStyle>{_level(1, 32, 'mj')}</p:titleStyle>"
        f"<p:bodyStyle>{bullets}</p:bodyStyle>"
        f"<p:otherStyle>{_level(1, 18, 'mn')}</p:otherStyle></p:txStyles></p:sldMaster>"
    )
    _add_theme(package, THEME, links)
    package.add(MASTER, f"{PRESENTATION}.slideMaster", xml, links)


def _add_notes_master(package: Package, slide: Size) -> None:
    # The slide's picture is as large as fits in the upper part of the page.
    across, down = slide.width / NOTES_PAGE.width, slide.height / NOTES_PAGE.height
    scale = min(0.8 / across, 0.38 / down)
    picture = Rect((1 - scale * across) / 2, 0.07, scale * across, scale * down)
    tree = notes_tree("", NOTES_PAGE.place(picture), NOTES_PAGE.place(Rect(0.1, 0.48, 0.8, 0.45)))
    xml = (
        f"<p:notesMaster {NAMESPACES}><p:cSld>{_GROUND}{tree}</p:cSld>{_COLOUR_MAP}"
        f"<p:notesStyle>{_level(1, 12, 'mn')}</p:notesStyle></p:notesMaster>"
    )
    _add_theme(package, "ppt/theme/theme2.xml", links := Links())
    package.add(NOTES_MASTER, f"{PRESENTATION}.notesMaster", xml, links)


def _level(level: int, points: int, font: str, has_bullet: bool = False) -> str:
    """The style of paragraphs at a depth. `font` is the theme's major or minor one."""
    indent, bullet = "", ""
    if has_bullet:
        indent, bullet = f'marL="{level * 342_900}" indent="-342900"', '<a:buChar char="•"/>'
    return (
        f'<a:lvl{level}pPr {indent}>{bullet}<a:defRPr sz="{100 * points}">'
        f'<a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+{font}-lt"/>'
        f"</a:defRPr></a:lvl{level}pPr>"
    )


def _add_theme(package: Package, part: str, links: Links) -> None:
    """Each master needs a theme of its own, with three of each style."""
    colours = "".join(
        f'<a:{key}><a:srgbClr val="{rgb}"/></a:{key}>' for key, rgb in _COLOURS.items()
    )
    fonts = f'<a:latin typeface="{FONT}"/><a:ea typeface=""/><a:cs typeface=""/>'
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    line, effect = f'<a:ln w="12700">{fill}</a:ln>', "<a:effectStyle><a:effectLst/></a:effectStyle>"
    xml = (
        f'<a:theme {NAMESPACES} name="Plain"><a:themeElements>'
        f'<a:clrScheme name="Plain">{colours}</a:clrScheme>'
        f'<a:fontScheme name="Plain"><a:majorFont>{fonts}</a:majorFont>'
        f"<a:minorFont>{fonts}</a:minorFont></a:fontScheme>"
        f'<a:fmtScheme name="Plain"><a:fillStyleLst>{fill * 3}</a:fillStyleLst>'
        f"<a:lnStyleLst>{line * 3}</a:lnStyleLst><a:effectStyleLst>{effect * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    )
    package.add(part, "officedocument.theme", xml)
    links.to("theme", part)
