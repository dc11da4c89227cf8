"""A corner or the middle of an empty board, in any maker's style."""

from random import Random

import cv2
import numpy as np

import glyphs
import paint
from paint import CELLS, FINE, SIZE, SQUARE, Drill, Floats, hsv


def plain_colour(rng: Random) -> Floats:
    style = rng.random()
    if style < 0.35:
        return hsv(rng, (20, 60), (0.03, 0.4), (0.55, 0.98))
    if style < 0.55:
        return hsv(rng, (90, 190), (0.3, 0.95), (0.25, 0.75))
    return paint.any_colour(rng)


def premium_colours(rng: Random) -> list[Floats]:
    if rng.random() < 0.3:
        return [paint.any_colour(rng) for _ in range(4)]
    return [hsv(rng, (185, 225), (0.05, 0.55), (0.65, 1)), hsv(rng, (195, 235), (0.45, 0.95), (0.4, 0.9)),
            hsv(rng, (-40, 55), (0.1, 0.7), (0.75, 1)), hsv(rng, (-15, 20), (0.5, 0.95), (0.5, 0.95))]


def draw_teeth(page: glyphs.Mask, column: int, row: int, count: int, depth: float, colour: Floats) -> None:
    """The points that stick out of a premium square, so that it shows under a tile."""
    teeth = []
    for n in range(count):
        along = (n - (count - 1) / 2) * 0.22
        tooth = np.array([[along - 0.1, 0.48], [along + 0.1, 0.48], [along, 0.5 + depth]])
        teeth += [tooth, -tooth, tooth[:, ::-1], -tooth[:, ::-1]]
    points = ((np.array(teeth) + (column + 0.5, row + 0.5)) * FINE).astype(np.int32)
    cv2.fillPoly(page, list(points), (colour * 255).tolist())


def draw_squares(rng: Random, plain: Floats) -> Floats:
    """The coloured squares and what is printed on them."""
    colours, labels = premium_colours(rng), glyphs.premium_labels(rng, FINE)
    page = cv2.resize((plain * 255).astype(np.uint8).reshape(1, 1, 3), (2 * SIZE, 2 * SIZE),
                      interpolation=cv2.INTER_NEAREST)
    inks = [paint.fine_mask(), paint.fine_mask()]
    pale = [paint.luma(c) < rng.uniform(0.1, 0.55) or rng.random() < 0.1 for c in colours]
    depth, turn = rng.choice([0, rng.uniform(0.08, 0.2)]), rng.choice([0] * 6 + [1, 2, 3])
    for row in range(CELLS):
        for column in range(CELLS):
            if rng.random() > 0.28:
                continue
            kind = rng.randrange(4)
            corner = (column * FINE, row * FINE)
            cv2.rectangle(page, (*corner, FINE, FINE), (colours[kind] * 255).tolist(), -1)
            if depth:
                draw_teeth(page, column, row, 2 + kind % 2, depth, colours[kind])
            label = np.rot90(labels[kind], turn)
            if rng.random() < 0.08:
                label = glyphs.symbol(rng, glyphs.STARS, rng.uniform(0.45, 0.9) * FINE)
            glyphs.stamp(inks[pale[kind]], label, corner[0] + FINE / 2, corner[1] + FINE / 2)
    picture = cv2.resize(page, (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.float32) * np.float32(1 / 255)
    for ink, value in zip(inks, ((0, 0.3), (0.8, 1))):
        if ink.any():
            opacity = paint.coverage(ink) * rng.uniform(0.55, 1)
            picture = paint.over(picture, hsv(rng, (0, 360), (0, 0.3), value), opacity)
    return picture


def ruled(width: int) -> glyphs.Mask:
    mask = paint.fine_mask()
    for n in range(1, CELLS):
        start = n * FINE - width // 2
        mask[start:start + width] = mask[:, start:start + width] = 255
    return mask


def draw_lines(rng: Random, picture: Floats, plain: Floats) -> Floats:
    """Printed lines, or a deluxe board's ridges with their lit and shaded sides."""
    mask = ruled(rng.choice([1, 2, 2, 3, 4, 5, 6, 8, 10]))
    style = rng.random()
    if style < 0.25:  # gaps or studs where the lines cross
        radius, value = rng.randint(5, 11), rng.choice([0, 255])
        for n in range((CELLS + 1) ** 2):
            cv2.circle(mask, (n % (CELLS + 1) * FINE, n // (CELLS + 1) * FINE), radius, value, -1)
    lines = paint.coverage(mask)
    colour = rng.choice([hsv(rng, (0, 360), (0, 0.15), (0.8, 1))] * 2 + [
        hsv(rng, (0, 360), (0, 0.5), (0, 0.3)), plain * rng.uniform(0.6, 1.3), paint.any_colour(rng)])
    if rng.random() < 0.55:
        shade = paint.blurred(paint.shifted(lines, rng.uniform(-3, 3), rng.uniform(-3, 3)), rng.uniform(0.4, 1.5))
        foot = cv2.dilate(lines, np.ones((3, 3), np.uint8)) * rng.choice([0, rng.random()])
        # Each pocket of a moulded grid catches the light in its own way.
        pockets = cv2.resize(paint.numpy_rng(rng).standard_normal((CELLS, CELLS), np.float32), (SIZE, SIZE),
                             interpolation=cv2.INTER_NEAREST) * rng.choice([0, 0.02, 0.06])
        picture = paint.lit(picture, 1 + pockets - np.maximum(shade, foot) * rng.uniform(0.2, 0.8))
        lines = paint.shifted(lines, rng.gauss(0, 0.8), rng.gauss(0, 0.8))
    return paint.over(picture, colour, lines * rng.uniform(0.3, 1.0) ** 0.5)


def draw_white_lines(rng: Random, picture: Floats) -> Floats:
    """A card board's lines, often with a fine dark rule around each square."""
    lines = paint.coverage(ruled(rng.randint(3, 9)))
    picture = paint.lit(picture, 1 - cv2.dilate(lines, np.ones((3, 3), np.uint8)) * rng.uniform(0, 0.6) ** 2)
    return paint.over(picture, hsv(rng, (0, 360), (0, 0.08), (0.82, 1)), lines)


def draw_rim(rng: Random, picture: Floats, plain: Floats, side: int) -> Floats:
    """The border beyond the last row or column, with its coordinates or small print."""
    rim, ink = np.zeros((SIZE, SIZE), np.float32), paint.fine_mask()
    np.rot90(rim, side)[:SQUARE - 1] = 1
    name, scale = rng.choice(glyphs.COMMON_FONTS), rng.uniform(0.15, 0.4) * FINE / glyphs.CAP
    for n in range(rng.choice([0, CELLS])):
        mask = glyphs.glyph(name, rng.choice("ABCDEFGHIJKLMNO123456789")).mask
        mask = glyphs.resized(mask, mask.shape[1] * scale, mask.shape[0] * scale)
        glyphs.stamp(np.rot90(ink, side), np.rot90(mask, side), (n + 0.5) * FINE, 0.68 * FINE)
    picture = paint.over(picture, rng.choice([plain, paint.any_colour(rng)]), rim)
    return paint.over(picture, paint.any_colour(rng), paint.coverage(ink))


def draw_board(rng: Random, plain: Floats, rims: list[int], drill: Drill) -> Floats:
    picture = draw_squares(rng, plain)
    if rng.random() < 0.35:  # wood or a picture under the print
        grain = paint.clouds(rng, *rng.choice([(6, 70), (70, 6), (12, 12), (40, 40)]))
        picture = paint.lit(picture, 1 + grain * rng.uniform(0.01, 0.08))
    picture = draw_white_lines(rng, picture) if drill is Drill.WOOD else draw_lines(rng, picture, plain)
    if rng.random() < 0.1:  # the fold
        at = rng.randrange(SIZE - 2)
        np.rot90(picture, rng.randrange(2))[at:at + rng.randint(1, 2)] *= rng.uniform(0.4, 1.5)
    for side in rims:
        picture = draw_rim(rng, picture, plain, side)
    return picture
