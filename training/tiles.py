"""Tiles of one set, laid on a drawn board."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

import glyphs
import paint
from glyphs import CAP, Mask
from paint import FINE, SQUARE, Drill, Floats, hsv

# Values differ between languages, so any may be printed: it must not give the letter away.
VALUES = ["1"] * 6 + ["2", "2", "3", "3", "4", "4", "5", "6", "8", "9", "10", "10"]
# But no language prices these two alike.
TELLING_VALUES = {"Q": ["10", "10", "10", "8", "5"], "O": ["1", "1", "2"]}


@dataclass
class Tile:
    """One tile: its text (empty for a blank), its square, and how it lies there."""

    text: str
    column: int
    row: int
    dx: float  # of its face from the middle of the square, in squares
    dy: float
    turn: int  # quarter turns clockwise
    tilt: float  # degrees


class Typeface:
    """How one set's tiles are printed."""

    def __init__(self, rng: Random, hard: bool) -> None:
        self.rng, self.font, self.weight = rng, glyphs.pick_font(rng), rng.choice([0, 0, 0, 1, 2])
        self.cap = rng.triangular(0.33, 0.68, 0.5) * FINE
        self.stretch = rng.uniform(0.82, 1.2)
        self.x, self.y = FINE * (1 + rng.uniform(-0.09, 0.02)), FINE * (1 + rng.uniform(-0.09, 0.03))
        self.digit = rng.uniform(0.12, 0.24) * FINE / CAP if rng.random() < 0.95 else 0
        self.corner = (rng.uniform(0.24, 0.34), rng.uniform(0.2, 0.33) * (1 if rng.random() < 0.94 else -1))
        self.mark = glyphs.blank_mark(rng, FINE) if rng.random() < 0.4 else None
        self.hard = hard
        if hard and rng.random() < 0.3:
            self.font, self.cap = rng.choice(glyphs.FLARED_FONTS), rng.uniform(0.38, 0.55) * FINE

    def face(self, text: str) -> Mask:
        """The ink of one tile, in the middle of a page two squares across."""
        page = np.zeros((2 * FINE, 2 * FINE), np.uint8)
        if not text:
            if self.mark is not None:
                glyphs.stamp(page, self.mark, self.rng.gauss(FINE, 2), self.rng.gauss(FINE, 4))
            if self.rng.random() < 0.06:
                self.print_value(page, "0")
            return page
        name = "DejaVuSans" if text in glyphs.FOREIGN and len(text) == 1 else self.font
        if text in ("I", "J") and self.rng.random() < 0.15:  # some grotesques give these two serifs
            name = self.rng.choice(["DejaVuSansMono", "DejaVuSansMono-Bold", "Go-Medium", "Go-Bold", "Andika-Bold"])
        letter = glyphs.glyph(name, text, self.weight)
        if self.hard and text == "Q" and self.rng.random() < 0.6:
            letter = glyphs.faint_q(self.rng, name, self.weight)
        height, width = letter.mask.shape
        scale = min(self.cap / CAP, 0.78 * FINE / height) * (1 if len(text) == 1 else self.rng.uniform(0.7, 1))
        wide = min(width * scale * self.stretch * self.rng.uniform(0.93, 1.07), 0.74 * FINE)
        drop = (height / 2 - letter.middle) * scale * self.rng.uniform(0.4, 1)
        glyphs.stamp(page, glyphs.resized(letter.mask, wide, height * scale), self.x, self.y + drop)
        self.print_value(page, self.rng.choice(TELLING_VALUES.get(text, VALUES) if self.hard else VALUES))
        return page

    def print_value(self, page: Mask, value: str) -> None:
        if self.digit:
            mask = glyphs.glyph(self.font, value, self.weight).mask
            mask = glyphs.resized(mask, mask.shape[1] * self.digit * 0.9, mask.shape[0] * self.digit)
            glyphs.stamp(page, mask, FINE * (1 + self.corner[0] - 0.03 * (len(value) - 1)), FINE * (1 + self.corner[1]))


def tile_colours(rng: Random, board: Floats) -> tuple[Floats, Floats, bool]:
    """The colours of face and ink, and whether the tiles are wooden."""
    style = rng.random()
    if style < 0.17:  # the hard case: tiles much like the board
        face = board * rng.uniform(0.75, 1.15)
        face = np.clip(face + np.array([rng.gauss(0, 0.035) for _ in range(3)], np.float32), 0, 1)
    elif style < 0.38:
        face = hsv(rng, (20, 45), (0.18, 0.6), (0.55, 0.95))
    elif style < 0.65:
        face = hsv(rng, (30, 70), (0, 0.35), (0.8, 1))
    else:
        face = paint.any_colour(rng) * rng.uniform(0.5, 1)
    while True:
        ink = rng.choice([hsv(rng, (0, 360), (0, 0.6), (0, 0.22))] * 3 + [
            hsv(rng, (30, 60), (0, 0.4), (0.8, 1))] * 2 + [paint.any_colour(rng)])
        if abs(paint.luma(ink) - paint.luma(face)) > 0.25:
            return face.astype(np.float32), ink, style < 0.38


def matching_wood(rng: Random, board: Floats) -> tuple[Floats, Floats, bool]:
    """As tile_colours, for wood that is barely warmer than a beige board."""
    warmth = rng.uniform(0.01, 0.1)
    face = board * rng.uniform(0.8, 1.08) * np.array([1 - warmth * rng.random(), 1, 1 + warmth], np.float32)
    return np.clip(face, 0, 1), hsv(rng, (0, 40), (0, 0.5), (0.03, 0.25)), True


def outline(rng: Random) -> Floats:
    """A tile's edge around its middle, in fine pixels."""
    half = np.array([rng.triangular(0.38, 0.505, 0.48) for _ in range(2)]) * FINE
    radius = rng.uniform(0.01, 0.14) * FINE
    points = []
    for quarter, signs in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        for step in range(4):
            angle = (quarter + step / 3) * math.pi / 2
            points.append((half - radius) * signs + radius * np.array([math.cos(angle), math.sin(angle)]))
    return np.array(points, np.float32)


def draw_masks(rng: Random, tiles: list[Tile], spread: float, drill: Drill) -> tuple[Floats, Floats, Floats, Floats]:
    """Where the tiles are, the seams around them, each one's own shade, and their ink."""
    body, seams, ink = paint.fine_mask(), paint.fine_mask(), paint.fine_mask()
    shade = np.full_like(body, 128)
    typeface, edge, seam = Typeface(rng, drill is not Drill.NONE), outline(rng), rng.randint(1, 3)
    if drill is Drill.WOOD:  # sawn square, and so large that they hide the lines
        edge = (np.sign(edge) * [rng.uniform(0.46, 0.51) * FINE for _ in range(2)]).astype(np.float32)
    for tile in tiles:
        x, y = (tile.column + 0.5 + tile.dx) * FINE, (tile.row + 0.5 + tile.dy) * FINE
        turn = cv2.getRotationMatrix2D((FINE, FINE), -90 * tile.turn - tile.tilt, 1)
        points = (edge @ turn[:, :2].T + (x, y)).round().astype(np.int32)
        cv2.fillConvexPoly(body, points, 255)
        cv2.fillConvexPoly(shade, points, 128 + 128 * rng.gauss(0, spread))
        cv2.polylines(seams, [points], True, rng.randint(150, 255), seam)
        turn[:, 2] -= FINE / 2
        glyphs.stamp(ink, cv2.warpAffine(typeface.face(tile.text), turn, (FINE, FINE)), x, y)
    return paint.coverage(body), paint.coverage(seams), paint.coverage(shade) * 2, paint.coverage(ink)


def lay_tiles(rng: Random, picture: Floats, board: Floats, tiles: list[Tile], rise: tuple[float, float],
              drill: Drill) -> Floats:
    """Draw tiles whose faces stand `rise` squares away from their feet, as a slanting view shows them."""
    face, ink_colour, wooden = (matching_wood if drill is Drill.WOOD else tile_colours)(rng, board)
    spread = rng.uniform(0.02, 0.1) if wooden else rng.uniform(0, 0.025)
    body, seams, shade, ink = draw_masks(rng, tiles, spread, drill)
    if drill is Drill.WOOD:
        seams *= rng.random()
    feet = paint.shifted(body, -rise[0] * SQUARE, -rise[1] * SQUARE)
    reach = rng.choice([1.5, 3, 7])
    light = (rng.uniform(-reach, reach), rng.uniform(-reach, reach))
    shadow = paint.blurred(paint.shifted(feet, *light), rng.uniform(0.6, 2.4))
    picture = paint.lit(picture, 1 - shadow * rng.uniform(0.05, 0.7))
    sides = np.maximum(feet, paint.shifted(body, -rise[0] * SQUARE / 2, -rise[1] * SQUARE / 2))
    picture = paint.over(picture, face * rng.uniform(0.4, 1), sides)
    if wooden:
        shade *= 1 + paint.clouds(rng, *rng.choice([(110, 10), (10, 110), (60, 14)])) * rng.uniform(0.01, 0.07)
    inner = body * (1 - seams)
    bevel = inner - paint.shifted(inner, rng.uniform(-1.5, 1.5), rng.uniform(-1.5, 1.5))
    top = paint.lit(paint.flat(face), shade * (1 - seams * rng.uniform(0.05, 0.75)))
    top = paint.over(top, np.ones(3, np.float32), np.maximum(bevel, 0) * rng.uniform(0, 0.7) ** 2)
    worn = np.clip(rng.uniform(0.9, 1.1) + paint.clouds(rng, 50, 50) * rng.choice([0.02, 0.05, 0.2]), 0.3, 1)
    top = paint.over(top, ink_colour, ink * worn)
    if rng.random() < 0.2:  # engraved letters glint along one wall
        wall = np.maximum(ink - paint.shifted(ink, rng.uniform(-1, 1), rng.uniform(-1, 1)), 0)
        top = paint.over(top, np.ones(3, np.float32), wall * rng.uniform(0.1, 0.7))
    return paint.over(picture, top, body)
