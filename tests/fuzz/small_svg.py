"""The worker's task for an SVG, with a hundredth of the pixels."""

from gui.state import picture_svg


def as_pdf(content):
    picture_svg._WIDTH, picture_svg._HEIGHT = 384, 216
    return picture_svg.as_pdf(content)
