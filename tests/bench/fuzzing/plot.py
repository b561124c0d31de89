"""Draws curves side by side, as an SVG file that needs nothing else."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

# Told apart with any kind of colour blindness.
COLOURS = ("#0072b2", "#d55e00")
PANEL_WIDTH, HEIGHT = 290, 290
LEFT, RIGHT, TOP, BOTTOM = 52, 275, 62, 245  # The axes, within a panel.


@dataclass(frozen=True)
class Band:
    """A curve, and a shaded range around it."""

    name: str
    xs: Sequence[float]
    lows: Sequence[float]
    middles: Sequence[float]
    highs: Sequence[float]


@dataclass(frozen=True)
class Panel:
    title: str
    bands: Sequence[Band]


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers, of which the first and last enclose the range."""
    high = max(high, low + 1)
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= high - low)
    return [step * i for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _text(x: float, y: float, text: str, anchor: str = "middle", weight: str = "normal") -> str:
    style = f'text-anchor="{anchor}" font-weight="{weight}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def _line(points: str, colour: str, width: int = 1) -> str:
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _panel(panel: Panel, unit: str, offset: int) -> Iterator[str]:
    left, right = offset + LEFT, offset + RIGHT
    x_ticks = _ticks(0, max(band.xs[-1] for band in panel.bands))
    y_ticks = _ticks(
        min(min(band.lows) for band in panel.bands), max(max(band.highs) for band in panel.bands)
    )

    def across(x: float) -> float:
        return left + (right - left) * x / x_ticks[-1]

    def down(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (y - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])

    def points(pairs: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{across(x):.1f},{down(y):.1f}" for x, y in pairs)

    yield _text((left + right) / 2, TOP - 12, panel.title, weight="bold")
    yield _text((left + right) / 2, BOTTOM + 34, unit)
    for x in x_ticks:
        yield _text(across(x), BOTTOM + 17, f"{x:g}")
    for y in y_ticks:
        yield _line(points([(0, y), (x_ticks[-1], y)]), "#dddddd")
        yield _text(left - 6, down(y) + 4, f"{y:,g}", "end")
    for band, colour in zip(panel.bands, COLOURS):
        outline = [*zip(band.xs, band.lows), *reversed([*zip(band.xs, band.highs)])]
        yield f'<polygon points="{points(outline)}" fill="{colour}" fill-opacity="0.18"/>'
        yield _line(points(zip(band.xs, band.middles)), colour, 2)


def draw(caption: str, unit: str, panels: Sequence[Panel]) -> str:
    """Every panel has the same bands, in the same order."""
    width = PANEL_WIDTH * len(panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" '
        f'viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="12" fill="#222222">',
        # Its own background, so that it reads on a dark page.
        f'<rect width="{width}" height="{HEIGHT}" fill="white"/>',
        _text(12, 22, caption, "start"),
    ]
    for i, (band, colour) in enumerate(zip(panels[0].bands, COLOURS)):
        x = width - 270 + 100 * i
        parts += [_line(f"{x},18 {x + 20},18", colour, 2), _text(x + 26, 22, band.name, "start")]
    for i, panel in enumerate(panels):
        parts += _panel(panel, unit, PANEL_WIDTH * i)
    return "\n".join([*parts, "</svg>\n"])
