"""Colours, textures and layering. Pictures are BGR floats from 0 to 1."""

import colorsys
from enum import Enum
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from glyphs import Mask as Mask

Floats = NDArray[np.float32]

SQUARE = 32  # pixels across a square, as the network sees it
CELLS = 9  # squares across a drawing; half of each outer one is cut away afterwards
SIZE = CELLS * SQUARE
FINE = 2 * SQUARE  # masks are drawn at twice the size, for smooth edges


class Drill(Enum):
    """A hard case, which the end of training dwells on."""

    NONE = 0
    LETTERS = 1  # look-alikes in difficult type
    WOOD = 2  # wooden blanks on a board of their own colour


def hsv(rng: Random, hue: tuple[float, float], saturation: tuple[float, float], value: tuple[float, float]) -> Floats:
    """A colour from these ranges; hue is in degrees."""
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb[::-1], np.float32)


def any_colour(rng: Random) -> Floats:
    return hsv(rng, (0, 360), (0, 0.95), (0.1, 1))


def luma(colour: Floats) -> float:
    return float(0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2])


def numpy_rng(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(32))


def clouds(rng: Random, across: int, down: int) -> Floats:
    """Smooth noise of about unit spread, with this many bumps each way."""
    seed = numpy_rng(rng).standard_normal((down, across), np.float32)
    out: Floats = cv2.resize(seed, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)
    return out


def fine_mask() -> Mask:
    return np.zeros((2 * SIZE, 2 * SIZE), np.uint8)


def coverage(mask: Mask) -> Floats:
    """A fine mask as opacity at the picture's size."""
    out: Floats = cv2.resize(mask, (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.float32) * np.float32(1 / 255)
    return out


def shifted(layer: Floats, dx: float, dy: float) -> Floats:
    move = np.array([[1, 0, dx], [0, 1, dy]], np.float32)
    out: Floats = cv2.warpAffine(layer, move, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    return out


def blurred(layer: Floats, sigma: float) -> Floats:
    width = 2 * round(sigma * 1.7) + 1
    out: Floats = cv2.GaussianBlur(layer, (0, 0), sigma) if sigma < 2.5 else cv2.blur(layer, (width, width))
    return out


def flat(colour: Floats) -> Floats:
    return np.tile(np.tile(colour, SIZE), (SIZE, 1)).reshape(SIZE, SIZE, 3)


def over(picture: Floats, paint: Floats, opacity: Floats) -> Floats:
    """Lay a colour, or another picture, over a picture."""
    out: Floats = cv2.blendLinear(flat(paint) if paint.ndim == 1 else paint, picture, opacity, 1 - opacity)
    return out


def lit(picture: Floats, gain: Floats) -> Floats:
    out: Floats = cv2.multiply(picture, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR))
    return out
