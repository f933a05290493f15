"""The site's title, logo, colours and extra CSS, as the packs set them."""

from __future__ import annotations

import colorsys
from collections.abc import Mapping
from typing import Any, NamedTuple

from scarbook.publish.assets import IMAGES, Assets, Refused

Color = tuple[float, float, float]
_DEFAULTS = {"primary": "#6b1d1d", "accent": "#8c3a12"}
# The backgrounds in site.css that text contrasts with least, and what WCAG asks, with a margin.
_LIGHT, _DARK, _CONTRAST = "#efe4cd", "#332b26", 4.8


class Look(NamedTuple):
    title: str
    logo: str
    colors: dict[str, str]
    css: str


def look(table: Mapping[str, Any], assets: Assets) -> Look:
    packs = table["packs"]
    title, logo, css, colors = "", "", "", dict(_DEFAULTS)
    for pack in packs:
        site = pack["site"]
        title = site["title"] or title
        colors |= site["colors"]
        for key in filter(site.get, ("logo", "css")):
            try:
                if key == "logo":
                    logo = assets.publish(pack["id"], site["logo"], IMAGES)
                else:
                    css += assets.style_sheet(pack["id"], site["css"]) + "\n"
            except Refused as reason:
                assets.warn(pack["name"], f"{reason} Its `{key}` is left out.")
    extended = {id for pack in packs for id in pack["extends"]}
    leading = [pack["name"] for pack in packs if pack["id"] not in extended]
    shades = {
        f"{name}-on-{scheme}": legible(color, background)
        for name, color in colors.items()
        for scheme, background in (("light", _LIGHT), ("dark", _DARK))
    }
    shades |= {"band": colors["primary"], "on-band": _ink(colors["primary"])}
    return Look(title or (leading[0] if len(leading) == 1 else "House Rules"), logo, shades, css)


def legible(color: str, background: str) -> str:
    """The colour, made lighter or darker by as little as it takes to be read on the background."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parse(color))
    step = -0.01 if _ink(background) == "#000000" else 0.01
    while contrast(color, background) < _CONTRAST and 0 <= (lightness := lightness + step) <= 1:
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        color = "#" + bytes(round(channel * 255) for channel in channels).hex()
    return color


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _ink(background: str) -> str:
    return max("#ffffff", "#000000", key=lambda ink: contrast(ink, background))


def _parse(color: str) -> Color:
    digits = color[1:] if len(color) > 5 else "".join(digit * 2 for digit in color[1:4])
    red, green, blue = (channel / 255 for channel in bytes.fromhex(digits))
    return red, green, blue


def _luminance(color: str) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _parse(color))
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))
