"""The animation of a slide, as the `p:timing` element of ECMA-376, part 1, section 19.5."""

from itertools import count

_ROOT, _MAIN_SEQUENCE = 1, 2
_AT_ONCE, _ON_REQUEST = '<p:cond delay="0"/>', '<p:cond delay="indefinite"/>'
_WITH_THE_SLIDE = f'<p:cond evt="onBegin" delay="0"><p:tn val="{_MAIN_SEQUENCE}"/></p:cond>'
_SLIDE = "<p:tgtEl><p:sldTgt/></p:tgtEl>"


def _target(shape: int) -> str:
    return f'<p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>'


def timing(video: int, milliseconds: int, needs_click: bool, then: int | None = None) -> str:
    """A main sequence that plays a video, and `then` shows a shape. Both are given by their ids.

    Unless it needs a click of its own, it starts on the click that brings the slide.
    """
    ids = count(_MAIN_SEQUENCE + 1)

    def group(start: str, children: str, attributes: str = "") -> str:
        return (
            f'<p:par><p:cTn id="{next(ids)}" fill="hold" {attributes}>'
            f"<p:stCondLst>{start}</p:stCondLst><p:childTnLst>{children}</p:childTnLst>"
            "</p:cTn></p:par>"
        )

    def effect(kind: str, trigger: str, behaviour: str) -> str:
        preset = f'presetID="1" presetClass="{kind}" presetSubtype="0" nodeType="{trigger}"'
        return group(_AT_ONCE, behaviour, preset)

    play = (
        '<p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>'
        f'<p:cTn id="{next(ids)}" dur="{milliseconds}" fill="hold"/>{_target(video)}'
        "</p:cBhvr></p:cmd>"
    )
    trigger = "clickEffect" if needs_click else "afterEffect"
    effects = group(_AT_ONCE, effect("mediacall", trigger, play))
    if then is not None:
        appear = (
            f'<p:set><p:cBhvr><p:cTn id="{next(ids)}" dur="1" fill="hold">'
            f"<p:stCondLst>{_AT_ONCE}</p:stCondLst></p:cTn>{_target(then)}"
            "<p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>"
            '<p:to><p:strVal val="visible"/></p:to></p:set>'
        )
        effects += group(f'<p:cond delay="{milliseconds}"/>', effect("entr", "afterEffect", appear))
    click = group(_ON_REQUEST if needs_click else _ON_REQUEST + _WITH_THE_SLIDE, effects)
    return (
        "<p:timing><p:tnLst><p:par>"
        f'<p:cTn id="{_ROOT}" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>'
        '<p:seq concurrent="1" nextAc="seek">'
        f'<p:cTn id="{_MAIN_SEQUENCE}" dur="indefinite" nodeType="mainSeq">'
        f"<p:childTnLst>{click}</p:childTnLst></p:cTn>"
        f'<p:prevCondLst><p:cond evt="onPrev" delay="0">{_SLIDE}</p:cond></p:prevCondLst>'
        f'<p:nextCondLst><p:cond evt="onNext" delay="0">{_SLIDE}</p:cond></p:nextCondLst></p:seq>'
        f'<p:video><p:cMediaNode><p:cTn id="{next(ids)}" fill="hold" display="0">'
        f"<p:stCondLst>{_ON_REQUEST}</p:stCondLst></p:cTn>{_target(video)}</p:cMediaNode></p:video>"
        "</p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>"
    )
