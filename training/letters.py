"""The letters that the tile network knows, and how each may be printed."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np

import glyphs
from glyphs import Glyph

# In the order of the network's outputs. Letters drawn alike in several alphabets are listed once.
KNOWN = (Path(__file__).parent.parent / "vision" / "letters.txt").read_text(encoding="utf-8").split()
# One more output stands for all other letters.
OTHERS = [*"ԱԲԳԴԵԶԹԺԽԾԿՀՁՃՄՆՋՎՔՖЂЉЊЋƏŊ", "ING", "ER", "ST", "ED"]
# Other shapes that makers give a letter.
VARIANTS = {"Л": "Λ", "Ф": "Φ", "Ş": "Ș", "Ţ": "Ț", "Ż": "Ƶ", "QU": "Qu", "У": "Y", "'": "’"}
VALUES = ["", *map(str, range(11)), "12", "15"]
STRUCK = {"Ł": "L/", "Ø": "O/", "Đ": "D-"}

SERIF_FONTS = """RobotoSlab-Regular RobotoSlab-Bold C059-Roman C059-Bold P052-Bold P052-Roman URWBookman-Demi
    LiberationSerif-Bold LiberationSerif-Regular DejaVuSerif DejaVuSerif-Bold""".split()
SERIFED_I_FONTS = ["DejaVuSansMono", "DejaVuSansMono-Bold", "Go-Medium", "Go-Bold", "Andika-Bold"]

# Outputs to draw from: plain letters and look-alikes come more often.
BAG = [*range(len(KNOWN) + 1), *[KNOWN.index(text) for text in (
    KNOWN[:26] * 4 + list("IIIIJJTLOOOQQQDGCEFABRSÄÖÜĄĄĘĘĆŁŁŃÓŚŹŻŹŻZБГДЗИЙЛПЦШЩЪЬЭ"))], len(KNOWN), len(KNOWN)]


def parts(text: str) -> list[str]:
    """A letter, its base and its accent, so that what is learned of Á and Z carries over to Ź."""
    return ["=" + text, *(STRUCK.get(text) or unicodedata.normalize("NFD", text) if len(text) == 1 else [])]


@lru_cache(maxsize=None)
def printed(name: str, text: str) -> Glyph:
    """Text in a font, or in DejaVu if the font lacks one of its letters."""
    missing = glyphs.glyph(name, "\U000f0000").mask
    masks = [glyphs.glyph(name, letter).mask for letter in text]
    if any(np.array_equal(mask, missing) or not mask.any() for mask in masks):
        name = "DejaVuSans-Bold" if "Bold" in name else "DejaVuSans"
    return glyphs.glyph(name, text)


def pick_font(rng: Random) -> str:
    families = [glyphs.COMMON_FONTS, glyphs.RARE_FONTS, SERIF_FONTS, glyphs.FLARED_FONTS]
    return rng.choice(rng.choices(families, [0.63, 0.16, 0.09, 0.12])[0])


def pick_glyph(rng: Random, name: str, output: int) -> Glyph:
    text = KNOWN[output] if output < len(KNOWN) else rng.choice(OTHERS)
    if text in VARIANTS and rng.random() < 0.2:
        text = VARIANTS[text]
    if text in ("I", "J") and rng.random() < 0.15:
        name = rng.choice(SERIFED_I_FONTS)
    if text == "Q" and rng.random() < 0.3:
        return glyphs.faint_q(rng, name, 0)
    return printed(name, text)
