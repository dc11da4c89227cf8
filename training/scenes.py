"""A labelled scene: seven squares by seven of a game, as the rectified photo would show them."""

from random import Random

import cv2
import numpy as np

import boards
import glyphs
import paint
import room
from paint import CELLS, SIZE, SQUARE, Drill, Floats
from tiles import Tile, lay_tiles

# What a square holds, in the order of the network's outputs.
EMPTY, BLANK, LETTER, COVERED, GLARE = range(5)
KINDS = 5
UNLABELLED = -1
# A square's labels are its kind, letter, quarter turns, and the x and y of its tile's offset.
LABELS = 5
SQUARES = CELLS - 2
PIXELS = SIZE - SQUARE

# Look-alikes are drawn more often, as they take longest to learn.
BAG = glyphs.LETTERS * 2 + list("AEIOODQQGGCUILRNBSTJFP")


def occupied(rng: Random, rims: list[int]) -> list[tuple[int, int]]:
    """The columns and rows under a few words."""
    taken = np.zeros((CELLS, CELLS), bool)
    for _ in range(rng.choice([0, 1, 2, 4, 6, 8, 9, 10, 11, 12, 14, 16, 18])):
        start = rng.randint(-2, CELLS - 2)
        np.rot90(taken, rng.randrange(4))[rng.randrange(CELLS), max(start, 0):start + rng.randint(3, 8)] = True
    for side in rims:
        np.rot90(taken, side)[0] = False
    return [(int(column), int(row)) for row, column in np.argwhere(taken)]


def deal(rng: Random, rims: list[int], offset: tuple[float, float], drill: Drill) -> list[Tile]:
    """Tiles for a scene, laid neatly or not, and sometimes seen from another side of the table."""
    untidy, turn = rng.choice([0.01, 0.025, 0.05, 0.08]), rng.choice([0] * 17 + [1, 2, 3])
    drift = [(rng.gauss(0, untidy * 0.7), rng.gauss(0, untidy * 0.7)) for _ in range(CELLS)]
    tiles = []
    for column, row in occupied(rng, rims):
        text = rng.choices(["", rng.choice(glyphs.FOREIGN), rng.choice(BAG)], [0.08, 0.025, 0.895])[0]
        if drill is not Drill.NONE and rng.random() < 0.2:
            text = rng.choice(["", "", "S", "B", "O"] if drill is Drill.WOOD else "QQQOOOGD")
        dx, dy = (max(-0.42, min(0.42, offset[n] + drift[(row, column)[n]][n] + rng.gauss(0, untidy * 0.7)))
                  for n in range(2))
        own_turn = turn if rng.random() < 0.96 else rng.randrange(4)
        tiles.append(Tile(text, column, row, dx, dy, own_turn, rng.gauss(0, 1 + untidy * 60)))
    return tiles


def around(layer: Floats, column: float, row: float) -> float:
    """The mean of a layer where a letter at this place would be."""
    return float(cv2.getRectSubPix(layer, (18, 18), ((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)).mean())


def label(tiles: list[Tile], cover: Floats | None, glare: Floats | None) -> Floats:
    labels = np.zeros((CELLS, CELLS, LABELS), np.float32)
    labels[..., 1:3] = UNLABELLED
    for tile in tiles:
        letter = glyphs.LETTERS.index(tile.text) if tile.text in glyphs.LETTERS else len(glyphs.LETTERS)
        known = (LETTER, UNLABELLED if tile.turn else letter, tile.turn) if tile.text else (BLANK, -1, -1)
        labels[tile.row, tile.column] = (*known, tile.dx, tile.dy)
    for layer, kind, partly, wholly in ((glare, GLARE, 0.84, 0.92), (cover, COVERED, 0.2, 0.45)):
        if layer is None:
            continue
        for row, column in np.ndindex(CELLS, CELLS):
            hidden = around(layer, column + labels[row, column, 3], row + labels[row, column, 4])
            if hidden > partly:
                labels[row, column, :3] = (kind if hidden > wholly else UNLABELLED, UNLABELLED, UNLABELLED)
    return labels[1:-1, 1:-1]


def draw_scene(seed: int, drill: Drill = Drill.NONE) -> tuple[paint.Mask, Floats]:
    """The same seed always gives the same picture and labels."""
    rng = Random(seed)
    plain, rims = boards.plain_colour(rng), [side for side in range(4) if rng.random() < 0.15]
    if drill is Drill.WOOD:
        plain = paint.hsv(rng, (15, 55), (0.05, 0.35), (0.6, 0.85))
    slant = rng.choice([0.05, 0.12, 0.2, 0.36])
    rise = (rng.uniform(-slant, slant), rng.uniform(-slant, slant))
    # The reader looks at the plane of the board, or of the tiles' faces, and finds neither exactly.
    focus = rng.choice([0, 1, rng.random()])
    slip = [rng.gauss(0, 0.045) - focus * r for r in rise]
    picture = boards.draw_board(rng, plain, rims, drill)
    picture = paint.shifted(picture, slip[0] * SQUARE, slip[1] * SQUARE)
    tiles = deal(rng, rims, (slip[0] + rise[0], slip[1] + rise[1]), drill)
    picture = lay_tiles(rng, picture, plain, tiles, rise, drill)
    cover = glare = None
    if rng.random() < 0.2:
        raised = np.zeros((SIZE, SIZE), np.float32)
        for tile in tiles:
            x, y = round((tile.column + tile.dx) * SQUARE), round((tile.row + tile.dy) * SQUARE)
            cv2.rectangle(raised, (x + 1, y + 1, SQUARE - 2, SQUARE - 2), 1, -1)
        picture, glare = room.add_glare(rng, picture, raised)
    if rng.random() < 0.13:
        picture, cover = room.draw_arm(rng, picture)
    photo = room.photograph(rng, room.light(rng, picture))
    half = SQUARE // 2
    return photo[half:-half, half:-half], label(tiles, cover, glare)
