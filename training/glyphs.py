"""The printed matter of a set: letters, values, premium labels and marks, as grey masks."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Mask = NDArray[np.uint8]

# The board network's letters, in the order of its outputs; vision/boardnet.go lists the same.
LETTERS = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜÑ", "CH", "LL", "RR", "IJ"]
# Drawn so that the network can say "a letter, but none of mine". They share one more output.
FOREIGN = [*"ÅÆØÇÉŁŚŻČŠŽĄĘÞБГДЖЗИЛПФЦЧШЫЮЯΔΘΛΞΣΨΩ", "ING", "QU", "NY", "SZ", "TH", "ER", "CS", "DD", "NG"]

CAP = 64  # height of a capital in a rendered mask

# Most sets use a grotesque, so those come first and are drawn more often.
COMMON_FONTS = """NimbusSans-Regular NimbusSans-Bold LiberationSans-Regular LiberationSans-Bold FreeSans
    FreeSansBold Roboto-Regular Roboto-Medium Roboto-Bold OpenSans-Regular OpenSans-Semibold OpenSans-Bold
    Lato-Regular Lato-Bold Cabin-Regular Cabin-SemiBold Cabin-Bold GilliusADFNo2-Regular GilliusADFNo2-Bold
    LeagueSpartan-Regular LeagueSpartan-SemiBold URWGothic-Demi DejaVuSans DejaVuSans-Bold Carlito-Regular
    Carlito-Bold""".split()
RARE_FONTS = """NimbusSansNarrow-Bold RobotoCondensed-Regular RobotoCondensed-Bold Roboto-Black URWGothic-Book
    Oxygen-Sans Oxygen-Sans-Bold Quicksand-Bold Go-Medium Andika-Bold ComicNeue-Bold RobotoSlab-Regular
    RobotoSlab-Bold C059-Roman C059-Bold P052-Bold URWBookman-Demi LiberationSerif-Bold LiberationSerif-Regular
    DejaVuSerif DejaVuSansMono-Bold""".split()
# Thick and thin strokes, as on many European tiles.
FLARED_FONTS = ["LinBiolinum_R", "LinBiolinum_RB", "LinBiolinum_RB"]

WORDED_PREMIUMS = [
    [f"{times}/{what}/SCORE" for times in ("DOUBLE", "TRIPLE") for what in ("LETTER", "WORD")],
    [f"{times}/{what}" for times in ("DOUBLE", "TRIPLE") for what in ("LETTER", "WORD")],
    [f"{times}/{what}/WERT" for times in ("DOPPELTER", "DREIFACHER") for what in ("BUCHSTABEN", "WORT")],
    [f"{what}/COMPTE/{times}" for times in ("DOUBLE", "TRIPLE") for what in ("LETTRE", "MOT")],
    [f"{times}/TANTO DE/{what}" for times in ("DOBLE", "TRIPLE") for what in ("LETRA", "PALABRA")],
    [f"{times}/{what}/WAARDE" for times in ("2x", "3x") for what in ("LETTER", "WOORD")],
    [f"{times}/{what}" for times in ("2 x", "3 x") for what in ("Letter", "Word")],
]
SHORT_PREMIUMS = [["DL", "TL", "DW", "TW"], ["2L", "3L", "2W", "3W"], ["x2", "x3", "2x", "3x"],
                  ["LD", "LT", "MD", "MT"], ["DLS", "TLS", "DWS", "TWS"], ["2", "3", "2", "3"]]
STARS = "★★★★★✦✶✷✸☆◆❖✪"
BLANK_MARKS = "★☆✦☺☻☺♥♣♠◆●•·*✿❀☀♛✪◎□"


@lru_cache(maxsize=None)
def font(name: str) -> ImageFont.FreeTypeFont:
    """One of Debian's fonts, sized so that its capitals are CAP pixels high."""
    paths = sorted(Path("/usr/share/fonts").rglob(name + ".[ot]tf"))
    if not paths:
        raise SystemExit(f"The font {name} is missing: run scripts/setup.sh weights.")
    _, top, _, bottom = ImageFont.truetype(str(paths[0]), 200).getbbox("H")
    return ImageFont.truetype(str(paths[0]), round(200 * CAP / (bottom - top)))


@dataclass(frozen=True)
class Glyph:
    """Ink cropped to its box, and how far below the top of that box the capitals' middle lies."""

    mask: Mask
    middle: float


@lru_cache(maxsize=16384)
def glyph(name: str, text: str, weight: int = 0) -> Glyph:
    """Text in a font, thickened by `weight` pixels. A slash starts a new line."""
    lines = text.split("/")
    page = Image.new("L", (CAP * (max(map(len, lines)) + 1) * 3 // 2, CAP * (2 + 2 * len(lines))))
    for n, line in enumerate(lines):
        ImageDraw.Draw(page).text((page.width / 2, CAP * (2 + 1.45 * n)), line, fill=255, font=font(name),
                                  anchor="ms", stroke_width=weight)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    mask = np.array(page.crop((left, top, right, bottom)))
    return Glyph(mask, 1.5 * CAP - top)


def faint_q(rng: Random, name: str, weight: int) -> Glyph:
    """An O with the short, thin tail that is all that some sets give their Q."""
    ring = glyph(name, "O", weight)
    height, width = ring.mask.shape
    mask = np.pad(ring.mask, ((0, CAP // 2), (0, CAP // 4)))
    x, y = rng.choice([(0.45, 0.96), (0.55, 0.95), (0.6, 0.7)])
    tip = (round(width * rng.uniform(0.8, 1.05)), round(height * rng.uniform(1.1, 1.27)))
    cv2.line(mask, (round(width * x), round(height * y)), tip, 255, rng.randint(4, 9))
    _, _, right, bottom = cv2.boundingRect(mask)
    return Glyph(mask[:bottom, :right], ring.middle)


def pick_font(rng: Random) -> str:
    return rng.choice(COMMON_FONTS if rng.random() < 0.75 else RARE_FONTS)


def resized(mask: Mask, width: float, height: float) -> Mask:
    out: Mask = cv2.resize(mask, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)
    return out


def stamp(page: Mask, mask: Mask, x: float, y: float) -> None:
    """Print a mask centred on (x, y), cut to the page."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, page.shape[1]), min(top + height, page.shape[0])
    if x0 < x1 and y0 < y1:
        np.maximum(page[y0:y1, x0:x1], mask[y0 - top:y1 - top, x0 - left:x1 - left], out=page[y0:y1, x0:x1])


def premium_labels(rng: Random, square: int) -> list[Mask]:
    """The labels of the four kinds of premium square; on some boards they are bare."""
    name, style = pick_font(rng), rng.random()
    if style < 0.15:
        return [np.zeros((1, 1), np.uint8)] * 4
    if style < 0.85:
        masks = [glyph(name, text).mask for text in rng.choice(WORDED_PREMIUMS[:2] * 3 + WORDED_PREMIUMS)]
        widest, width = max(m.shape[1] for m in masks), rng.uniform(0.62, 0.92) * square
        tall = rng.uniform(0.095, 0.18) * square / CAP
        return [resized(m, m.shape[1] * width / widest, m.shape[0] * tall) for m in masks]
    scale = rng.uniform(0.22, 0.42) * square / CAP
    masks = [glyph(name, text).mask for text in rng.choice(SHORT_PREMIUMS)]
    return [resized(m, min(m.shape[1] * scale, 0.8 * square), m.shape[0] * scale) for m in masks]


def symbol(rng: Random, choices: str, size: float) -> Mask:
    return resized(glyph("DejaVuSans", rng.choice(choices)).mask, size, size)


def blank_mark(rng: Random, square: int) -> Mask:
    """What a maker prints on a blank: a symbol, a face, a few small words or a badge."""
    style = rng.random()
    if style < 0.35:
        return symbol(rng, BLANK_MARKS, rng.uniform(0.15, 0.65) * square)
    if style < 0.55:
        face = np.zeros((60, 60), np.uint8)
        for x in (18, 42):
            cv2.ellipse(face, (x, 18), (rng.randint(3, 5), rng.randint(4, 8)), 0, 0, 360, 255, -1)
        cv2.ellipse(face, (30, 32), (rng.randint(14, 24), rng.randint(8, 18)), 0, 10, 170, 255, rng.randint(2, 6))
        return resized(face, *[rng.uniform(0.4, 0.75) * square] * 2)
    lengths = rng.choice([[4], [5], [3, 2], [3, 3], [2, 2], [3, 5], [4, 4], [4, 3, 4]])
    text = "/".join("".join(rng.choices(LETTERS[:26], k=length)) for length in lengths)
    words = glyph(rng.choice(COMMON_FONTS), text).mask
    width = rng.uniform(0.4, 0.72) * square
    words = resized(words, width, min(width * words.shape[0] / words.shape[1], 0.58 * square))
    if style < 0.8:
        return words
    badge = np.zeros((square, square), np.uint8)
    axes = (round(rng.uniform(0.25, 0.4) * square), round(rng.uniform(0.16, 0.36) * square))
    words = resized(words, axes[0] * 1.3, axes[1] * 1.1)
    cv2.ellipse(badge, (square // 2, square // 2), axes, 0, 0, 360, 255, -1)
    inner = np.zeros_like(badge)
    stamp(inner, words, square / 2, square / 2)
    out: Mask = cv2.subtract(badge, inner)
    return out
