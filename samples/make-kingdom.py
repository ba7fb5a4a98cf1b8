#!/usr/bin/python3
"""Draws Corvale's outline, its sketch of mountains and its lake, beside this script.

Needs Debian's python3-pil.
"""

import random
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

Point = tuple[float, float]

SIZE = (1200, 900)
HERE = Path(__file__).parent

COAST = [(330, -20), (290, 60), (200, 95), (235, 170), (150, 235), (70, 290), (130, 345),
         (230, 350), (345, 395), (245, 430), (175, 500), (200, 590), (130, 680), (190, 770),
         (310, 750), (400, 800), (500, 765), (585, 690), (650, 735), (690, 820), (800, 850),
         (900, 815), (1010, 850), (1090, 920)]
ISLANDS = [[(95, 110), (140, 70), (165, 125), (115, 180), (75, 165)],
           [(60, 520), (105, 490), (115, 555), (75, 585)],
           [(520, 845), (570, 820), (600, 860), (545, 875)]]
LAKES = [[(770, 315), (812, 325), (826, 385), (838, 440), (800, 425), (785, 370)]]
RANGES = [(16, [(620, 20), (545, 130), (530, 250), (565, 350)]),
          (12, [(560, 470), (500, 560), (420, 630)]),
          (6, [(800, 110), (930, 130), (1060, 90)])]
PLATEAU = [(950, 330), (1090, 290), (1180, 360), (1160, 500), (1040, 530), (960, 450)]
DOTS = [(830, 650, 17), (300, 230, 6)]


def roughened(corners: Sequence[Point], dice: random.Random, rounds: int) -> list[Point]:
    """Midpoint displacement: each round moves the middle of every stretch to one side."""
    points = list(corners)
    for _ in range(rounds):
        finer = points[:1]
        for start, end in zip(points, points[1:]):
            aside = 0.42 * (dice.random() - 0.5)
            finer.append(((start[0] + end[0]) / 2 - aside * (end[1] - start[1]),
                          (start[1] + end[1]) / 2 + aside * (end[0] - start[0])))
            finer.append(end)
        points = finer
    return points


def main() -> None:
    dice = random.Random(7)
    outline = Image.new("1", SIZE, 0)
    pen = ImageDraw.Draw(outline)
    pen.polygon(roughened(COAST, dice, 5) + [(1220, 920), (1220, -20)], fill=1)
    for shore in ISLANDS:
        pen.polygon(roughened(shore + shore[:1], dice, 4), fill=1)
    outline.save(HERE / "kingdom.png")

    lakes = Image.new("RGB", SIZE, "white")
    for shore in LAKES:
        ImageDraw.Draw(lakes).polygon(roughened(shore + shore[:1], dice, 3), fill="blue")
    lakes.save(HERE / "kingdom-lakes.png")

    sketch = Image.new("1", SIZE, 1)
    pen = ImageDraw.Draw(sketch)
    for width, line in RANGES:
        pen.line(line, fill=0, width=width, joint="curve")
    pen.polygon(PLATEAU, fill=0)
    for x, y, radius in DOTS:
        pen.ellipse([x - radius, y - radius, x + radius, y + radius], fill=0)
    sketch.save(HERE / "kingdom-ranges.png")


if __name__ == "__main__":
    main()
