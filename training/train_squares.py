"""Draw scenes, train the board network on them, and write it as ONNX. No photo is used."""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import scenes
from network import HEADS, Network, planes
from paint import Drill, Floats, Mask

BATCH = 12
CHECK_SCENES = 240  # drawn from other seeds, and never trained on
REPORT_STEPS = 500
DRILL_SHARE = 6  # the drills take one scene and one step for every so many before them

Scenes = tuple[Mask, Floats]
Net = TypeVar("Net", bound=torch.nn.Module)


def draw(path: Path, seeds: range, drills: tuple[Drill, ...] = (Drill.NONE,)) -> Scenes:
    """Scenes are kept in a file, as they outgrow a small machine's memory."""
    photos = np.memmap(path, np.uint8, "w+", shape=(len(seeds), scenes.PIXELS, scenes.PIXELS, 3))
    labels = np.zeros((len(seeds), scenes.SQUARES, scenes.SQUARES, scenes.LABELS), np.float32)
    for n, seed in enumerate(seeds):
        photos[n], labels[n] = scenes.draw_scene(seed, drills[n % len(drills)])
    return photos, labels


def vary(rng: Random, photo: Mask) -> Mask:
    """Other colours and tones for a scene that is seen many times."""
    mix = np.eye(3)[rng.sample(range(3), 3)] if rng.random() < 0.25 else np.eye(3)
    colourful = rng.uniform(0.6, 1.25)
    mix = (colourful * mix + (1 - colourful) / 3) * [[rng.uniform(0.85, 1.1)] for _ in range(3)]
    curve = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.4)).round().astype(np.uint8)
    out: Mask = cv2.LUT(cv2.transform(photo, mix), curve)
    return out


def as_batch(photos: list[Mask]) -> Tensor:
    return torch.from_numpy(np.stack([planes(photo) for photo in photos])).permute(0, 3, 1, 2)


def loss_of(outputs: Tensor, labels: Tensor) -> Tensor:
    *classes, offset = outputs.float().split(HEADS, 1)
    squares = labels[..., 0].numel()
    loss = torch.zeros(())
    for n, weight in enumerate([1.5, 2.0, 0.5]):
        loss = loss + weight * functional.cross_entropy(classes[n], labels[..., n].long(), reduction="sum",
                                                        ignore_index=scenes.UNLABELLED, label_smoothing=0.002)
    tiles = (labels[..., 0] == scenes.LETTER) | (labels[..., 0] == scenes.BLANK)
    miss = functional.smooth_l1_loss(offset.permute(0, 2, 3, 1), labels[..., 3:], reduction="none", beta=0.05)
    return (loss + 2 * miss[tiles].sum()) / squares


def accuracy(network: Network, photos: Mask, labels: Floats) -> str:
    network.eval()
    with torch.no_grad():
        outputs = torch.cat([network(as_batch(list(photos[n:n + BATCH]))) for n in range(0, len(photos), BATCH)])
    network.train()
    truth, heads = torch.from_numpy(labels), outputs.split(HEADS, 1)
    right = [heads[n].argmax(1) == truth[..., n] for n in range(3)]
    shares = {name: right[0][truth[..., 0] == kind]
              for kind, name in enumerate(["empty", "blank", "lettered", "covered", "glare"])}
    shares |= {"letters": right[1][truth[..., 1] >= 0], "turns": right[2][truth[..., 2] >= 0]}
    return " ".join(f"{name} {100 * hits.float().mean():.1f}%" for name, hits in shares.items())


def train(network: Network, sources: list[Scenes], steps: int, rate: float, seed: int) -> None:
    """Each batch takes equally from every source."""
    rng = Random(seed)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.08)
    # Half precision doubles the speed where the processor has it, and is far slower elsewhere.
    half = "avx512_bf16" in Path("/proc/cpuinfo").read_text(encoding="utf-8")
    total = 0.0
    for step in range(1, steps + 1):
        picks = [(photos[n], labels[n]) for photos, labels in sources
                 for n in rng.sample(range(len(photos)), BATCH // len(sources))]
        with torch.autocast("cpu", enabled=half):
            outputs = network(as_batch([vary(rng, photo) for photo, _ in picks]))
        loss = loss_of(outputs, torch.from_numpy(np.stack([labels for _, labels in picks])))
        optimiser.zero_grad(set_to_none=True)
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % REPORT_STEPS == 0:
            mean, seconds = total / REPORT_STEPS, time.process_time()
            print(f"step {step} of {steps}: loss {mean:.3f}, {seconds:.0f} s of CPU", flush=True)
            total = 0.0


def drill(network: Network, common: Scenes, path: Path, seeds: range, steps: int) -> None:
    """End gently on the hard cases, mixed with common ones so that those are not forgotten."""
    train(network, [common, draw(path, seeds, (Drill.LETTERS, Drill.WOOD))], steps, 1.2e-3, seeds.start)


def laid_out(network: Net, layout: torch.memory_format) -> Net:
    return network.to(memory_format=layout)  # type: ignore[call-overload]  # PyTorch 1.13's stubs lack this form


def export(network: Network, path: Path) -> None:
    network.eval()
    sizes = {2: "height", 3: "width"}
    torch.onnx.export(laid_out(network, torch.contiguous_format), torch.zeros(1, 4, 512, 512), str(path),
                      opset_version=11, input_names=["board"], output_names=["squares"],
                      dynamic_axes={"board": sizes})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the ONNX file to write")
    parser.add_argument("--scenes", type=int, default=24000, help="how many scenes to draw (200 kB each, on disk)")
    parser.add_argument("--steps", type=int, default=20000, help=f"training steps of {BATCH} scenes")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    network = laid_out(Network(), torch.channels_last)
    first = args.seed * 1_000_000
    last = first + args.scenes
    with tempfile.TemporaryDirectory() as work:
        common = draw(Path(work, "common"), range(first, last))
        train(network, [common], args.steps, 5e-3, args.seed)
        drill(network, common, Path(work, "drills"), range(last, last + args.scenes // DRILL_SHARE),
              args.steps // DRILL_SHARE)
        print("on unseen scenes:", accuracy(network, *draw(Path(work, "check"), range(first - CHECK_SCENES, first))))
    export(network, args.weights)


if __name__ == "__main__":
    main()
