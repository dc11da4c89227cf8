"""The board network. It reads every square of a rectified board at once, each in the light of its neighbours."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn

import glyphs
from paint import Floats, Mask
from scenes import KINDS

# Outputs for each square: its kind, its letter (one more for foreign ones), its quarter turns, its offset.
HEADS = [KINDS, len(glyphs.LETTERS) + 1, 4, 2]
WINDOW = (33, 33)


def planes(photo: Mask) -> Floats:
    """The input: colour relative to the mean brightness, and local contrast. vision/boardnet.go does the same."""
    grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY).astype(np.float32)
    level = float(cv2.mean(grey)[0]) + 1
    detail = grey - cv2.blur(grey, WINDOW)
    contrast = detail / (cv2.blur(np.abs(detail), WINDOW) + 0.03 * level)
    out: Floats = cv2.merge([photo.astype(np.float32) * np.float32(2 / level) - 2, contrast])
    return out


def layer(inputs: int, outputs: int, kernel: int, stride: int, padding: int) -> nn.Sequential:
    convolve = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolve, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """From n + 1 squares of 32 pixels each way (half a square of margin), the outputs for n by n squares."""

    def __init__(self) -> None:
        super().__init__()
        self.square = nn.Sequential(
            nn.Conv2d(4, 16, 4, 2, 1), nn.ReLU(inplace=True),
            layer(16, 32, 3, 2, 1), layer(32, 32, 3, 1, 1), layer(32, 64, 3, 2, 1),
            layer(64, 64, 3, 1, 1), layer(64, 96, 4, 2, 0), layer(96, 160, 3, 2, 0))
        # A blank differs from an empty square by looking like the tiles near it.
        self.neighbours = nn.Sequential(layer(160, 48, 1, 1, 0), layer(48, 64, 3, 1, 1), layer(64, 48, 3, 1, 1))
        self.heads = nn.Sequential(layer(208, 128, 1, 1, 0), nn.Conv2d(128, sum(HEADS), 1))

    def forward(self, board: Tensor) -> Tensor:
        square = self.square(board)
        out: Tensor = self.heads(torch.cat([square, self.neighbours(square)], 1))
        return out
