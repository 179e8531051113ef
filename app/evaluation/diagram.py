"""The reliability diagram: stated confidence against the share of claims that were true."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle

from app.evaluation.metrics import Bin

_BAR = 30
_LEFT, _TOP, _SIDE = 64, 44, 340
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555")


def text(bins: Sequence[Bin]) -> str:
    """A bar for each bin's true share, with a mark where a calibrated bar would end."""
    lines = ["confidence  claims  stated  true"]
    for each in bins:
        bar = list(("#" * round(each.true_share * _BAR)).ljust(_BAR + 1, "."))
        bar[round(each.confidence * _BAR)] = "|"
        numbers = f"{each.low:.1f} to {each.high:.1f}  {each.count:6}  {each.confidence:6.2f}  {each.true_share:4.2f}"
        lines.append(f"{numbers}  {''.join(bar)}")
    return "\n".join(lines)


def _x(share: float) -> str:
    return f"{_LEFT + share * _SIDE:.1f}"


def _y(share: float) -> str:
    return f"{_TOP + (1 - share) * _SIDE:.1f}"


def _axes() -> list[str]:
    parts = []
    for tick in (step / 5 for step in range(6)):
        parts += [
            f'<path d="M{_x(tick)} {_y(0)}V{_y(1)}M{_x(0)} {_y(tick)}H{_x(1)}" stroke="#e4e4e4"/>',
            f'<text x="{_x(tick)}" y="{_y(-0.055)}" text-anchor="middle">{tick:.1f}</text>',
            f'<text x="{_x(-0.025)}" y="{_y(tick - 0.012)}" text-anchor="end">{tick:.1f}</text>',
        ]
    return [
        *parts,
        f'<path d="M{_x(0)} {_y(0)}L{_x(1)} {_y(1)}" stroke="#888" stroke-dasharray="4 4"/>',
        f'<text x="{_x(0.5)}" y="{_y(-0.115)}" text-anchor="middle">Stated confidence (area: share of claims)</text>',
        f'<text transform="translate(22 {_y(0.5)}) rotate(-90)" text-anchor="middle">Share that was true</text>',
    ]


def _series(name: str, bins: Sequence[Bin], colour: str, row: int) -> list[str]:
    total = sum(each.count for each in bins)
    points = " ".join(f"{_x(each.confidence)},{_y(each.true_share)}" for each in bins)
    dots = [
        f'<circle cx="{_x(each.confidence)}" cy="{_y(each.true_share)}" r="{2 + 10 * (each.count / total) ** 0.5:.1f}" '
        f'fill="{colour}" fill-opacity="0.75"><title>{each.count} claims</title></circle>'
        for each in bins
    ]
    return [
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
        *dots,
        f'<text x="{_x(1.06)}" y="{_TOP + 12 + 20 * row}" fill="{colour}">{escape(name)} ({total})</text>',
    ]


def svg(series: Mapping[str, Sequence[Bin]], title: str = "Reliability") -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 440" width="620" role="img" '
        'font-family="sans-serif" font-size="13">',
        f"<title>{escape(title)}</title>",
        '<rect width="620" height="440" fill="white"/>',
        f'<text x="{_LEFT}" y="24" font-size="16">{escape(title)}</text>',
        *_axes(),
    ]
    for row, ((name, bins), colour) in enumerate(zip(series.items(), cycle(_COLOURS))):
        parts += _series(name, bins, colour, row)
    return "\n".join([*parts, "</svg>\n"])
