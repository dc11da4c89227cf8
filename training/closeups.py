"""A labelled close-up in grey of one square, as the tile network sees it."""

import cmath
from random import Random

import cv2
import numpy as np

import boards
import clutter
import glyphs
import letters
import paint
import tiles
from glyphs import CAP, Mask
from paint import CELLS, FINE, Drill, Floats

PIXELS, SPAN = 48, 1.12  # across a close-up, in pixels and in squares; vision/tilenet.go has the same
# What a close-up shows, in the order of the network's outputs.
EMPTY, BLANK, LETTER, THING = range(4)
UNLABELLED = -1
PAGE = 2 * FINE

# Its kind, letter, printed value and quarter turns clockwise.
Labels = tuple[int, int, int, int]


def subscripted(rng: Random, letter: Mask, digits: Mask) -> Mask:
    """The ink of a tile whose value is large, and follows the letter on nearly the same line."""
    ink, scale = np.zeros((FINE, FINE), np.uint8), rng.uniform(0.34, 0.56) * FINE / CAP
    small, gap = scale * rng.uniform(0.5, 0.78), rng.uniform(0, 0.05) * FINE
    narrow = min(rng.uniform(0.8, 1.05), 0.82 * FINE / (letter.shape[1] * scale + digits.shape[1] * small))
    letter = glyphs.resized(letter, letter.shape[1] * scale * narrow, letter.shape[0] * scale)
    digits = glyphs.resized(digits, digits.shape[1] * small * narrow, digits.shape[0] * small)
    x, y = FINE * rng.uniform(0.46, 0.56), FINE * rng.uniform(0.43, 0.54)
    foot = y + CAP * scale / 2 + rng.uniform(0, 0.1) * FINE
    glyphs.stamp(ink, letter, x - (digits.shape[1] + gap) / 2, y)
    glyphs.stamp(ink, digits, x + (letter.shape[1] + gap) / 2, foot - digits.shape[0] / 2)
    return ink


class Studio:
    """Draws close-ups. The parts that are slow to draw are drawn once, and combined afresh."""

    def __init__(self, seed: int) -> None:
        rng = self.rng = Random(seed)
        self.boards = [self.draw_board() for _ in range(300)]
        self.labels = [label for _ in range(150) for label in glyphs.premium_labels(rng, FINE)]
        self.labels += [glyphs.symbol(rng, glyphs.STARS, rng.uniform(0.45, 0.9) * FINE) for _ in range(40)]
        self.marks = [glyphs.blank_mark(rng, FINE) for _ in range(200)]
        self.marks += [glyphs.symbol(rng, "*✱✲✳", rng.uniform(0.3, 0.55) * FINE) for _ in range(20)]
        self.outlines = [tiles.outline(rng) for _ in range(500)]
        self.noise = paint.numpy_rng(rng).standard_normal((512, 512), np.float32)
        self.last_ink = np.zeros((FINE, FINE), np.uint8)

    def draw_board(self) -> Mask:
        rng = self.rng
        rims = [side for side in range(4) if rng.random() < 0.2]
        picture = boards.draw_board(rng, boards.plain_colour(rng), rims, rng.choice([Drill.NONE] * 4 + [Drill.WOOD]))
        grey = cv2.convertScaleAbs(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), alpha=255)
        out: Mask = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        return out

    def ground(self, slip: float) -> Mask:
        """Two squares each way of a board, with one square about in the middle."""
        rng = self.rng
        x, y = (round((rng.randrange(CELLS - 2) + 0.5 + rng.uniform(-slip, slip)) * FINE) for _ in range(2))
        return rng.choice(self.boards)[y:y + PAGE, x:x + PAGE].copy()

    def grain(self, across: int, down: int, side: int) -> Floats:
        x, y = self.rng.randrange(400), self.rng.randrange(400)
        out: Floats = cv2.resize(self.noise[y:y + down, x:x + across], (side, side))
        return out

    def letter_ink(self, output: int, value: str) -> Mask:
        rng, ink = self.rng, np.zeros((FINE, FINE), np.uint8)
        font = letters.pick_font(rng)
        letter = letters.pick_glyph(rng, font, output)
        mask = letter.mask
        weight = rng.random()
        if weight < 0.3:
            mask = cv2.dilate(np.pad(mask, 2), np.ones((rng.randint(2, 5),) * 2, np.uint8))
        elif weight < 0.45:  # thin strokes hold less paint than thick ones
            mask = cv2.addWeighted(mask, 0.55, cv2.erode(mask, np.ones((rng.randint(3, 5),) * 2, np.uint8)), 0.45, 0)
        elif weight < 0.48:  # the paint has left the groove
            mask = cv2.subtract(mask, cv2.erode(mask, np.ones((5, 5), np.uint8)) // 3 * 2)
        if value and rng.random() < 0.1:
            return subscripted(rng, mask, letters.printed(font, value).mask)
        height, width = mask.shape
        scale = min(rng.triangular(0.32, 0.7, 0.5) * FINE / CAP, 0.8 * FINE / height)
        wide = min(width * scale * rng.uniform(0.78, 1.22), rng.uniform(0.62, 0.78) * FINE)
        x = FINE * (0.5 + rng.uniform(-0.1, 0.03))
        y = FINE * (0.5 + rng.uniform(-0.09, 0.04)) + (height / 2 - letter.middle) * scale * rng.uniform(0.3, 1)
        glyphs.stamp(ink, glyphs.resized(mask, wide, height * scale), x, y)
        if value:
            digits = letters.printed(font if rng.random() < 0.6 else letters.pick_font(rng), value).mask
            size = rng.triangular(0.12, 0.32, 0.17) * FINE / CAP
            digits = glyphs.resized(digits, digits.shape[1] * size * rng.uniform(0.7, 1.05), digits.shape[0] * size)
            right = min(max(rng.uniform(0.76, 0.93) * FINE, x + wide / 2 + digits.shape[1] * 0.7), 0.95 * FINE)
            down = rng.uniform(0.14, 0.35) * (1 if rng.random() < 0.96 else -1)
            glyphs.stamp(ink, digits, right - digits.shape[1] / 2, FINE * (0.5 + down))
        return ink

    def blank_ink(self) -> Mask:
        ink = np.zeros((FINE, FINE), np.uint8)
        if self.rng.random() < 0.45:
            glyphs.stamp(ink, self.rng.choice(self.marks), self.rng.gauss(FINE / 2, 2), self.rng.gauss(FINE / 2, 3))
        return ink

    def lay(self, page: Mask, ink: Mask | None) -> Mask:
        """Lay a tile with this ink in the middle, or none, and perhaps tiles beside it."""
        rng = self.rng
        pale = rng.random() < 0.75
        face = rng.uniform(120, 250) if pale else rng.uniform(15, 150)
        colour = rng.uniform(0, face - 65) * rng.random() ** 0.5 if pale else rng.uniform(face + 70, 255)
        places = [1j ** n * rng.uniform(0.97, 1.1) + complex(rng.gauss(0, 0.04), rng.gauss(0, 0.04))
                  for n in range(4) if rng.random() < (0.25 if ink is None else 0.45)]
        places += [] if ink is None else [0j]
        edge, inks = rng.choice(self.outlines), np.zeros_like(page)
        shapes = [(edge + (FINE * (1 + at.real), FINE * (1 + at.imag))).astype(np.int32) for at in places]
        foot, shade = np.array([rng.gauss(0, 4), rng.gauss(0, 4)], np.int32), rng.uniform(0.2, 1)
        for shape in shapes:
            cv2.fillConvexPoly(page, shape + foot, face * shade)
        seam, bevel = face * rng.uniform(0.3, 1.1) + rng.choice([0, 0, 40]), rng.randint(1, 3)
        for at, shape in zip(places, shapes):
            cv2.fillConvexPoly(page, shape, face * rng.uniform(0.94, 1.06))
            cv2.polylines(page, [shape], True, seam, bevel)
            glyphs.stamp(inks, self.last_ink if at or ink is None else ink, FINE * (1 + at.real), FINE * (1 + at.imag))
        if rng.random() < 0.2:  # worn paint
            inks = cv2.convertScaleAbs(inks * np.clip(0.9 + 0.25 * self.grain(24, 24, PAGE), 0.25, 1))
        if rng.random() < 0.2:  # engraved letters glint along one wall
            wall = np.roll(inks, (rng.randint(-2, 2), rng.randint(-2, 2)), (0, 1))
            page = cv2.addWeighted(page, 1, cv2.subtract(wall, inks), rng.uniform(-0.15, 0.3), 0)
        out: Mask = cv2.addWeighted(page, 1, inks, (colour - face) / 255, 0)
        return out

    def empty_square(self) -> Mask:
        rng, page = self.rng, self.ground(0.15)
        if rng.random() < 0.55:  # crisp print, or a bare inlay
            shade, gap = rng.uniform(50, 240), FINE // 2 + rng.randint(1, 6)
            page[gap:-gap, gap:-gap] = shade
            ink = np.zeros_like(page)
            label = rng.choice(self.labels)
            room = [max(0.8 * FINE - side, 0) / 2 * rng.choice([0, 1]) for side in label.shape]
            glyphs.stamp(ink, label, FINE + rng.uniform(-1, 1) * room[1], FINE + rng.uniform(-1, 1) * room[0])
            page = cv2.addWeighted(page, 1, ink, rng.uniform(0.3, 1) * (rng.choice([0, 0, 255]) - shade) / 255, 0)
        if rng.random() < 0.25:  # the wall of a recess, seen at a slant
            start = FINE // 2 + rng.randint(-3, 3)
            wall = np.rot90(page, rng.randrange(4))[start:start + rng.randint(4, 30), FINE // 2 + 3:FINE * 3 // 2 - 3]
            wall[:] = wall * rng.uniform(0.2, 0.8)
        return self.lay(page, None)

    def subject(self) -> tuple[Mask, int, int, int]:
        rng = self.rng
        kind = rng.choices([EMPTY, BLANK, LETTER, THING], [0.09, 0.04, 0.83, 0.04])[0]
        if kind == LETTER:
            output = rng.choice(letters.BAG)
            value = rng.choice(letters.VALUES + ["", "1", "1", "1", "1", "2", "2", "3", "4", "5", "8", "10"])
            ink = self.letter_ink(output, value)
            page, self.last_ink = self.lay(self.ground(0.25), ink), ink
            if rng.random() < 0.025:
                clutter.draw_stick(rng, page, rng.uniform(0.2, 0.4), 0.6)
            return page, kind, output, letters.VALUES.index(value)
        page = self.lay(self.ground(0.25), self.blank_ink()) if kind == BLANK else self.empty_square()
        if kind == THING and rng.random() < 0.45:
            clutter.draw_coin(rng, page)
        elif kind == THING:
            clutter.draw_stick(rng, page, rng.choice([rng.uniform(0.2, 0.45)] * 2 + [rng.uniform(0.7, 1.5)]), 0.3)
        return page, kind, UNLABELLED, UNLABELLED

    def frame(self, page: Mask, turn: int) -> Mask:
        """Cut the close-up, a little off centre and askew, as the reader does."""
        rng = self.rng
        tilt = rng.gauss(0, rng.choice([0.03, 0.03, 0.07, 0.2])) - turn * cmath.pi / 2
        step = cmath.rect(SPAN * FINE / PIXELS * rng.uniform(0.9, 1.12), tilt)
        across = step * complex(rng.uniform(0.94, 1.06), rng.gauss(0, 0.02))
        down, miss = step * 1j, rng.choice([0.025, 0.04, 0.07]) * FINE
        first = clutter.MIDDLE + complex(rng.gauss(0, miss), rng.gauss(0, miss)) - (across + down) * PIXELS / 2
        move = np.array([[across.real, down.real, first.real], [across.imag, down.imag, first.imag]])
        out: Mask = cv2.warpAffine(page, move, (PIXELS, PIXELS), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                                   borderMode=cv2.BORDER_REPLICATE)
        return out

    def photograph(self, cut: Mask) -> Mask:
        """Wood grain, uneven light, focus, shake, resolution, noise, sharpening and JPEG."""
        rng = self.rng
        texture = self.grain(*rng.choice([(3, 3), (2, 2), (24, 3), (3, 24)]), PIXELS)
        picture = cut * (1 + texture * rng.uniform(0, 0.3) ** 2)
        focus = rng.choice([0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.5, 2.2])
        picture = cv2.GaussianBlur(picture, (0, 0), focus * rng.uniform(0.5, 1), sigmaY=focus * rng.uniform(0.5, 1))
        if focus < 1.5 and rng.random() < 0.12:
            streak, x, y = np.zeros((9, 9), np.float32), rng.randint(0, 4), rng.randint(0, 8)
            cv2.line(streak, (x, y), (8 - x, 8 - y), 1)
            picture = cv2.filter2D(picture, -1, streak / streak.sum())
        side = rng.choice([PIXELS, PIXELS, rng.randint(22, PIXELS)])
        picture = cv2.resize(picture, (side, side))
        picture += self.grain(side, side, side) * rng.random() ** 3 * 14
        if rng.random() < 0.3:
            amount = rng.uniform(0.3, 1.3)
            picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
        photo = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=rng.choice([1, rng.uniform(0.2, 1.15)]))
        if rng.random() < 0.25:
            photo = cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(15, 80)])[1], 0)
        out: Mask = cv2.resize(photo, (PIXELS, PIXELS))
        return out

    def draw(self) -> tuple[Mask, Labels]:
        rng = self.rng
        page, kind, letter, value = self.subject()
        if rng.random() < 0.2:
            clutter.draw_crumbs(rng, page)
        if rng.random() < 0.22:
            page = clutter.cast_shadow(rng, page)
        if rng.random() < 0.07:
            page = clutter.add_glint(rng, page)
        turn = rng.randrange(4) if kind != LETTER or rng.random() < 0.16 else 0
        photo = self.photograph(self.frame(page, turn))
        if turn:  # the reader turns a tile upright before it reads it
            letter = value = UNLABELLED
        return photo, (kind, letter, value, turn if kind == LETTER else UNLABELLED)
