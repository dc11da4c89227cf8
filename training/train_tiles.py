"""Train the tile network from nothing on drawn close-ups, and write it as ONNX. No photo is used."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

import letters
from closeups import PIXELS, UNLABELLED, Studio
from network import layer
from train_squares import laid_out

# Outputs: the kind of thing, its letter (one more for all others), its printed value, its quarter turns.
HEADS = [4, len(letters.KNOWN) + 1, len(letters.VALUES), 4]
HEAD_WEIGHTS = [0.6, 1.0, 0.9, 0.4]
BATCH = 160
FRESH = 64  # close-ups drawn for each batch; the rest are seen again, since drawing takes time too
KEPT = 100_000
REPORT_STEPS = 500


def sharing() -> nn.Conv2d:
    """A fixed layer that makes each letter's score the sum of its parts' scores."""
    outputs = [[f"kind {n}"] for n in range(HEADS[0])] + [letters.parts(text) for text in [*letters.KNOWN, "other"]]
    outputs += [[f"value or turn {n}"] for n in range(sum(HEADS[2:]))]
    parts = sorted({part for output in outputs for part in output})
    add = nn.Conv2d(len(parts), len(outputs), 1, bias=False).requires_grad_(False)
    add.weight.copy_(torch.tensor([[part in output for part in parts] for output in outputs])[..., None, None])
    return add


def tile_network() -> nn.Sequential:
    add = sharing()
    return nn.Sequential(
        layer(1, 16, 4, 2, 1), layer(16, 32, 3, 2, 1), layer(32, 48, 3, 1, 1), layer(48, 80, 3, 2, 1),
        layer(80, 80, 3, 1, 1), layer(80, 96, 3, 2, 1), layer(96, 192, 3, 1, 0),
        nn.Conv2d(192, add.in_channels, 1), add)


def standardised(photos: Tensor) -> Tensor:
    """The input: brightness about its mean, in units of its spread. vision/tilenet.go does the same."""
    grey = photos.float()[:, None]
    grey = grey - grey.mean((2, 3), keepdim=True)
    return grey / (grey.square().mean((2, 3), keepdim=True).sqrt() + 2)


def product(a: Tensor, b: Tensor) -> Tensor:
    """a times b transposed, through oneDNN: Debian's default BLAS is many times slower."""
    return functional.linear(a.contiguous().to_mkldnn(), b.contiguous().to_mkldnn()).to_dense()


def orthogonal(update: Tensor) -> Tensor:
    """The update with all its singular values near 1, by the Newton-Schulz steps of the Muon optimiser."""
    x = update.flatten(1) / (update.norm() + 1e-7)
    for _ in range(4):
        square = product(x, x)
        x = 3.4445 * x + product(-4.775 * square + 2.0315 * product(square, square), x.T)
    return x.view(update.shape)


class Optimiser:
    """Muon for the inner convolutions, which learns from far fewer steps than Adam, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        learned = [p for p in network.parameters() if p.requires_grad]
        inner = [p.dim() == 4 and p.shape[1] > 1 and p.shape[2] > 1 for p in learned]
        self.inner = [(p, torch.zeros_like(p)) for p, is_inner in zip(learned, inner) if is_inner]
        self.adam = torch.optim.AdamW([p for p, is_inner in zip(learned, inner) if not is_inner], weight_decay=0.01)

    def step(self, pace: float) -> None:
        self.adam.param_groups[0]["lr"] = 4e-3 * pace
        self.adam.step()
        with torch.no_grad():
            for weight, momentum in self.inner:
                assert weight.grad is not None
                momentum.mul_(0.92).add_(weight.grad)
                weight.mul_(1 - 6e-4 * pace).sub_(orthogonal(weight.grad + 0.92 * momentum), alpha=0.02 * pace)


def draw(studio: Studio, count: int) -> tuple[Tensor, Tensor]:
    photos, labels = zip(*(studio.draw() for _ in range(count)))
    return torch.from_numpy(np.stack(photos)), torch.tensor(labels)


# Added in training only, so that the network's own scores do not favour the letters drawn more often.
LETTER_PRIOR = torch.bincount(torch.tensor(letters.BAG)).log()


def scores(network: nn.Module, photos: Tensor) -> list[Tensor]:
    kind, letter, value, turn = network(standardised(photos)).flatten(1).split(HEADS, 1)
    return [kind, letter + LETTER_PRIOR, value, turn]


def accuracy(network: nn.Module, photos: Tensor, labels: Tensor) -> str:
    network.eval()
    with torch.no_grad():
        heads = scores(network, photos)
    network.train()
    hits = [(head.argmax(1) == truth)[truth != UNLABELLED] for head, truth in zip(heads, labels.T)]
    return " ".join(f"{name} {100 * hit.float().mean():.1f}%"
                    for name, hit in zip(["kinds", "letters", "values", "turns"], hits))


def export(network: nn.Module, path: Path) -> None:
    torch.onnx.export(network, torch.zeros(1, 1, PIXELS, PIXELS), str(path), opset_version=11,
                      input_names=["tile"], output_names=["scores"])


def train(network: nn.Module, steps: int, seed: int, checkpoint: Path) -> None:
    studio, check, optimiser = Studio(2 * seed), draw(Studio(2 * seed + 1), 1500), Optimiser(network)
    photos, labels = torch.zeros(KEPT, PIXELS, PIXELS, dtype=torch.uint8), torch.zeros(KEPT, 4, dtype=torch.long)
    for step in range(1, steps + 1):
        fresh = torch.arange((step - 1) * FRESH, step * FRESH) % KEPT
        photos[fresh], labels[fresh] = draw(studio, FRESH)
        batch = torch.cat([fresh, torch.randint(min(step * FRESH, KEPT), (BATCH - FRESH,))])
        losses = [weight * functional.cross_entropy(head, truth, ignore_index=UNLABELLED, label_smoothing=0.001)
                  for weight, head, truth in zip(HEAD_WEIGHTS, scores(network, photos[batch]), labels[batch].T)]
        network.zero_grad(set_to_none=True)
        torch.stack(losses).sum().backward()
        optimiser.step(min(step / 50, 1.01 - step / steps))
        if step % REPORT_STEPS == 0 or step == steps:
            print(f"step {step} of {steps}, {time.process_time():.0f} s of CPU; on unseen close-ups:",
                  accuracy(network, *check), flush=True)
            export(network, checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the ONNX file to write")
    parser.add_argument("--checkpoint", type=Path, default=Path(".cache/tiles.onnx"), help="written along the way")
    parser.add_argument("--steps", type=int, default=10000, help=f"training steps of {BATCH} close-ups")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    network = laid_out(tile_network(), torch.channels_last)
    train(network, args.steps, args.seed, args.checkpoint)
    export(network, args.weights)


if __name__ == "__main__":
    main()
