"""What lies on a table besides tiles, drawn on the grey page of a close-up."""

import cmath
import math
from random import Random

import cv2
import numpy as np

from glyphs import Mask
from paint import FINE

MIDDLE = complex(FINE, FINE)


def fill(page: Mask, corners: list[complex], shade: float) -> None:
    cv2.fillConvexPoly(page, np.array([(c.real, c.imag) for c in corners], np.int32), shade)


def near_middle(rng: Random, squares: float) -> complex:
    return MIDDLE + complex(rng.uniform(-squares, squares), rng.uniform(-squares, squares)) * FINE


def any_way(rng: Random) -> complex:
    return cmath.rect(1, rng.uniform(0, 2 * math.pi))


def band(at: complex, way: complex, start: float, end: float) -> list[complex]:
    """The corners of a strip across the page, between two distances from a line."""
    return [at + way * complex(along, aside) * FINE for along, aside in ((-2, start), (2, start), (2, end), (-2, end))]


def draw_crumbs(rng: Random, page: Mask) -> None:
    for _ in range(rng.choice([1, 1, 2, 3, 5])):
        at, size = near_middle(rng, 0.48), rng.uniform(0.025, 0.11) * FINE
        corners = [at + cmath.rect(size * rng.uniform(0.5, 1.2), n) for n in range(6)]
        fill(page, corners, rng.choice([rng.uniform(10, 70), rng.uniform(60, 220)]))


def draw_coin(rng: Random, page: Mask) -> None:
    """A coin, a button or a bottle top."""
    at, radius, shade = near_middle(rng, 0.2), round(rng.uniform(0.3, 0.62) * FINE), rng.uniform(50, 230)
    x, y = round(at.real), round(at.imag)
    cv2.circle(page, (x + rng.randint(-4, 4), y + rng.randint(-4, 4)), radius, rng.uniform(20, 110), -1)
    cv2.circle(page, (x, y), radius, shade, -1)
    relief = shade * rng.uniform(0.55, 1.2)
    cv2.circle(page, (x, y), radius - rng.randint(1, 6), relief, rng.randint(1, 3))
    text = str(rng.choice([rng.randint(1, 9), rng.randint(1, 99), "@", "&", ""]))
    cv2.putText(page, text, (x - radius // 2, y + radius // 3), rng.randrange(5), radius / rng.uniform(22, 45), relief,
                rng.randint(1, 3))


def draw_stick(rng: Random, page: Mask, width: float, reach: float) -> None:
    """A pencil or, if wide, a rack: a strip with facets along it."""
    at, way, shade = near_middle(rng, reach), any_way(rng), rng.uniform(25, 230)
    fill(page, band(at, way, 0, width / 2 + rng.uniform(0, 0.08)), rng.uniform(20, 110))
    for start in (-0.5, rng.uniform(-0.3, 0), rng.uniform(0.05, 0.35)):
        fill(page, band(at, way, start * width, width / 2), shade * rng.uniform(0.6, 1.1))


def cast_shadow(rng: Random, page: Mask) -> Mask:
    """The hard edge of a shadow, or the bar that a stand throws."""
    light = np.full_like(page, 255)
    way = any_way(rng) if rng.random() < 0.7 else 1j ** rng.randrange(4) * cmath.rect(1, rng.gauss(0, 0.1))
    fill(light, band(near_middle(rng, 0.4), way, 0, rng.choice([3, 3, rng.uniform(0.2, 1)])), rng.uniform(75, 200))
    out: Mask = cv2.multiply(page, cv2.blur(light, (rng.choice([2, 3, 5, 11]),) * 2), scale=1 / 255)
    return out


def add_glint(rng: Random, page: Mask) -> Mask:
    glint, at = np.zeros_like(page), near_middle(rng, 0.6)
    cv2.ellipse(glint, ((at.real, at.imag), (rng.uniform(8, 70), rng.uniform(8, 70)), rng.uniform(0, 180)),
                rng.uniform(40, 220), -1)
    out: Mask = cv2.add(page, cv2.blur(glint, (rng.choice([5, 15, 31]),) * 2))
    return out
