#!/usr/bin/env python3
"""Draws the rows of encword-bench's output that have a peer and a target, as SVG: chart.py <RESULTS >CHART.svg"""

import math
import re
import sys
from typing import NamedTuple

ROW = re.compile(r"^(\S+) +(\S+) +[\d.]+ +([\d.]+)x +([\d.]+)x ", re.M)
LEFT, WIDTH, TOP, STEP = 215, 480, 50, 20


class Row(NamedTuple):
    workload: str
    peer: str
    ratio: float
    target: float


def draw(rows: list[Row]) -> str:
    top_ratio = max(row.ratio for row in rows)
    bottom = TOP + STEP * len(rows)

    def x(ratio: float) -> float:
        return round(LEFT + WIDTH * math.log(max(ratio, 1)) / math.log(top_ratio), 1)

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 28}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="22" font-size="14" font-weight="bold">Times faster than the C peer</text>',
             '<text x="10" y="39" fill="#555">Logarithmic scale. The black mark is the target.</text>']
    for tick in (t for t in (1, 2, 5, 10, 20, 50, 100) if t <= top_ratio):
        parts.append(f'<path d="M{x(tick)} {TOP}V{bottom}" stroke="#ddd"/>'
                     f'<text x="{x(tick)}" y="{bottom + 16}" text-anchor="middle" fill="#555">{tick}×</text>')
    for i, row in enumerate(rows):
        y = TOP + STEP * i
        parts.append(f'<text x="{LEFT - 8}" y="{y + 14}" text-anchor="end">{row.workload} <tspan fill="#777">/ {row.peer}</tspan></text>'
                     f'<path d="M{LEFT} {y + 10}H{x(row.ratio)}" stroke="#3b82c4" stroke-width="13"/>'
                     f'<path d="M{x(row.target)} {y + 1}v18" stroke="black" stroke-width="2"/>'
                     f'<text x="{x(max(row.ratio, row.target)) + 6}" y="{y + 14}">{row.ratio:.1f}×</text>')
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    found = ROW.findall(sys.stdin.read())
    print(draw([Row(workload, peer, float(ratio), float(target)) for workload, peer, ratio, target in found if peer != "two-threads"]))
