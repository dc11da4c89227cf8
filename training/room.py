"""What comes between a board and its photo: hands, light, glare and the camera."""

import math
from random import Random

import cv2
import numpy as np

import paint
from paint import SIZE, SQUARE, Floats, hsv


def limb(mask: Floats, start: complex, end: complex, width: float) -> None:
    cv2.line(mask, (round(start.real), round(start.imag)), (round(end.real), round(end.imag)), 1, round(width))


def rounded(rng: Random, mask: Floats, colour: Floats, texture: Floats) -> Floats:
    """Shade a flat shape as if it bulged."""
    bulge = paint.blurred(mask, rng.uniform(3, 8))
    slope = bulge - paint.shifted(bulge, rng.uniform(-4, 4), rng.uniform(-4, 4))
    return paint.lit(paint.flat(colour), (1 - rng.uniform(0.1, 0.9) * (1 - bulge) + slope) * texture)


def draw_arm(rng: Random, picture: Floats) -> tuple[Floats, Floats]:
    """A hand and its sleeve, reaching in from anywhere; also returns what they cover."""
    scale, way = SQUARE * rng.triangular(0.75, 2.4, 0.9), np.exp(1j * rng.uniform(0, 2 * math.pi))
    palm = complex(rng.uniform(0, SIZE), rng.uniform(0, SIZE)) - way * scale * rng.uniform(0, 3)
    hand, sleeve, nails = (np.zeros((SIZE, SIZE), np.float32) for _ in range(3))
    limb(hand, palm, palm - way * scale, 3.4 * scale)
    limb(hand, palm, palm - way * scale * 14, 2.4 * scale)
    for finger in range(-2, 3):
        root = palm + way * scale * complex(1, 0.68 * finger)
        bend = way * np.exp(1j * (finger * rng.uniform(0, 0.3) + rng.gauss(0, 0.1)))
        tip = root + bend * scale * rng.uniform(0.8, 4)
        limb(hand, root, tip, scale * rng.uniform(0.65, 0.95))
        limb(nails, tip - bend * scale * 0.2, tip, scale * 0.45)
    cuff = palm - way * scale * rng.choice([rng.uniform(0, 5), rng.uniform(2, 12)])
    limb(sleeve, cuff, cuff - way * scale * 14, scale * rng.uniform(2.8, 4.5))
    cover = np.maximum(hand, sleeve)
    shadow = paint.blurred(paint.shifted(cover, rng.uniform(-30, 30), rng.uniform(-30, 30)), rng.uniform(2, 12))
    picture = paint.lit(picture, 1 - shadow * rng.uniform(0, 0.6))
    creases = 1 + paint.clouds(rng, 14, 14) * 0.05 + paint.clouds(rng, 60, 60) * 0.02 + nails * rng.uniform(-0.2, 0.2)
    skin = rounded(rng, hand, hsv(rng, (0, 32), (0.2, 0.65), (0.3, 1)), creases)
    weave = paint.clouds(rng, rng.randint(5, 40), rng.randint(5, 40)) * rng.uniform(0.03, 0.35)
    weave += paint.clouds(rng, rng.randint(30, 140), rng.randint(30, 140)) * rng.uniform(0, 0.2)
    cloth = rounded(rng, sleeve, paint.any_colour(rng) * rng.uniform(0.3, 1), 1 + weave)
    soft = rng.uniform(0.5, 2.4) * scale / SQUARE
    picture = paint.over(picture, skin, paint.blurred(hand, soft))
    return paint.over(picture, cloth, paint.blurred(sleeve, soft)), cover


def light(rng: Random, picture: Floats) -> Floats:
    """Uneven light, and sometimes the shadow of something."""
    gain = np.exp(paint.clouds(rng, 2, 2) * rng.uniform(0, 0.2))
    if rng.random() < 0.3:
        shape = (paint.clouds(rng, rng.randint(2, 6), rng.randint(2, 6)) > rng.uniform(0, 0.8)).astype(np.float32)
        gain *= 1 - paint.blurred(shape, rng.choice([1, 2, 5, 10])) * rng.uniform(0.15, 0.65)
    return paint.lit(picture, gain)


def add_glare(rng: Random, picture: Floats, tiles: Floats) -> tuple[Floats, Floats]:
    """A lamp's reflection, which board and tiles return differently; also returns its opacity."""
    axes = [np.exp(-((np.arange(SIZE, dtype=np.float32) - rng.uniform(0, SIZE)) / (SQUARE * rng.uniform(0.5, 4)))
                   ** rng.choice([2, 2, 4])) for _ in range(2)]
    spot = np.outer(*axes) * rng.uniform(0.3, 1.5)
    if rng.random() < 0.5:
        spot *= 1 + paint.clouds(rng, rng.randint(20, 150), rng.randint(20, 150)) * rng.uniform(0.05, 0.3)
    spot = np.clip(spot * (1 - tiles * rng.choice([0, rng.uniform(0, 0.9)])), 0, 1).astype(np.float32)
    return paint.over(picture, hsv(rng, (0, 360), (0, 0.08), (0.95, 1.1)), spot), spot


def photograph(rng: Random, picture: Floats) -> paint.Mask:
    """Exposure, focus, resolution, noise, sharpening and JPEG."""
    exposure = rng.choice([rng.uniform(0.75, 1.15)] * 3 + [rng.uniform(0.2, 0.75)])
    balance = np.diag([exposure * math.exp(rng.gauss(0, s)) for s in (0.12, 0.03, 0.09)])
    picture = cv2.transform(picture, np.hstack([balance, np.full((3, 1), exposure * rng.uniform(-0.05, 0.12))]))
    focus = rng.choice([0.5, 0.5, 0.7, 1, 1.5, 2.1])
    picture = cv2.GaussianBlur(picture, (0, 0), focus * rng.uniform(0.4, 1), sigmaY=focus * rng.uniform(0.4, 1))
    if focus < 1.5 and rng.random() < 0.15:
        streak = np.zeros((7, 7), np.float32)
        x, y = rng.randint(0, 3), rng.randint(0, 6)
        cv2.line(streak, (x, y), (6 - x, 6 - y), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    size = [rng.choice([SIZE, SIZE, round(SIZE * rng.uniform(0.55, 1))]) for _ in range(2)]
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    grain = paint.numpy_rng(rng).standard_normal(picture.shape[:2], np.float32) * (rng.uniform(0, 0.16) ** 2)
    picture += cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.35:
        amount = rng.uniform(0.2, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, paint.blurred(picture, rng.uniform(0.7, 1.6)), -amount, 0)
    photo = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    if rng.random() < 0.6:
        photo = cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)])[1], 1)
    out: paint.Mask = cv2.resize(photo, (SIZE, SIZE), interpolation=cv2.INTER_LINEAR)
    return out
