"""Synthesises the sounds of Puffin Post: `python tools/make_sounds.py [FOLDER]`.

Noise is seeded, so every run writes the same files.
"""

import argparse
import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

RATE = 11_025
FOLDER = Path(__file__).parents[1] / "eventgame" / "story" / "games" / "puffin_post" / "sounds"

Samples = list[float]
Curve = Callable[[float], float]

BELLS = {"low": 392.0, "middle": 523.25, "high": 659.26}
GULLS_TUNE = ("middle", "high", "low", "low", "middle", "high")
# Each partial of a small bell: its multiple of the pitch, its strength, and how fast it dies away.
BELL_PARTIALS = ((1.0, 1.0, 4.0), (2.0, 0.45, 6.0), (2.76, 0.25, 9.0), (4.07, 0.12, 14.0))


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(round(seconds * RATE))]


def shaped(samples: Samples, loudness: Curve) -> Samples:
    """`loudness` is asked about the fraction of the sound that has gone by."""
    return [sample * loudness(index / len(samples)) for index, sample in enumerate(samples)]


def swell(fraction: float) -> float:
    return math.sin(math.pi * fraction)


def fade(fraction: float) -> float:
    return (1 - fraction) ** 3


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Adds sounds together, each starting at its own second."""
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, samples in parts)
    for start, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            mixed[index] += sample
    return mixed


def noise(seconds: float, brightness: float) -> Samples:
    """White noise through a low-pass filter: a rumble at a brightness near 0, and a hiss at 1."""
    source, level, samples = random.Random(1), 0.0, []
    for _ in times(seconds):
        level += brightness * (source.uniform(-1, 1) - level)
        samples.append(level / math.sqrt(brightness))
    return samples


def voice(seconds: float, pitch: Curve, harmonics: int) -> Samples:
    """A reedy tone, whose pitch follows the fraction of it that has gone by."""
    phase, samples = 0.0, []
    for time in times(seconds):
        phase += math.tau * pitch(time / seconds) / RATE
        samples.append(sum(math.sin(phase * n) / n for n in range(1, harmonics + 1)))
    return shaped(samples, swell)


def bell(pitch: float, seconds: float = 0.9) -> Samples:
    partials = [partial for partial in BELL_PARTIALS if pitch * partial[0] < RATE / 2]
    ringing = [
        sum(gain * math.exp(-decay * time) * math.sin(math.tau * pitch * n * time) for n, gain, decay in partials)
        for time in times(seconds)
    ]
    return shaped(ringing, lambda fraction: min(1, fraction * 300, (1 - fraction) * 6))


def peal(pitches: Sequence[float], beat: float, ring: float = 0.9) -> Samples:
    return mix(*((index * beat, bell(pitch, ring)) for index, pitch in enumerate(pitches)))


def click(brightness: float = 0.8) -> Samples:
    return shaped(noise(0.06, brightness), fade)


def gull(seconds: float) -> Samples:
    return voice(seconds, lambda fraction: 900 + 500 * swell(fraction**0.4) - 150 * fraction, 3)


def sea(seconds: float = 6.0) -> Samples:
    """One wave, as quiet at its end as at its start, so that it loops."""
    return shaped(noise(seconds, 0.12), lambda fraction: 0.2 + 0.8 * swell(fraction**0.7) ** 2)


def sounds() -> dict[str, tuple[Samples, float]]:
    """Each sound by name, with the level of its peak."""
    low, middle, high = BELLS.values()
    purr = shaped(noise(1.6, 0.08), lambda fraction: abs(math.sin(math.tau * fraction)) * swell(fraction * 40 % 1) ** 2)
    splat = mix((0, voice(0.18, lambda fraction: 700 - 550 * fraction, 2)), (0.12, shaped(noise(0.3, 0.4), fade)))
    return {
        **{name: (bell(pitch), 0.6) for name, pitch in BELLS.items()},
        "tune": (peal([BELLS[note] for note in GULLS_TUNE], 0.3), 0.6),
        "till": (mix((0, click()), (0.08, click(0.3)), (0.16, bell(1760))), 0.6),
        "unlock": (mix((0, click()), (0.1, click(0.3)), (0.2, peal([middle, low * 2], 0.12, 0.6))), 0.5),
        "tap": (mix((0, click()), (0.05, shaped(noise(0.35, 0.2), fade))), 0.4),
        "gulls": (mix((0, gull(0.45)), (0.55, gull(0.22)), (0.82, gull(0.22))), 0.3),
        "puffin": (voice(0.7, lambda fraction: 105 + 45 * swell(fraction), 14), 0.4),
        "purr": (purr, 0.5),
        "splat": (splat, 0.5),
        "tube": (mix((0, shaped(noise(0.9, 0.5), swell)), (0.9, click(0.05)), (1.0, bell(high))), 0.5),
        "roar": (shaped(noise(1.8, 0.07), lambda fraction: swell(fraction**0.4)), 0.7),
        "sea": (sea(), 0.16),
        "launch": (peal([low, middle, high, low * 2, high, low * 2, middle * 2], 0.22, 1.5), 0.7),
    }


def write(path: Path, samples: Samples, peak: float) -> None:
    scale = 32_767 * peak / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Synthesise the sounds of Puffin Post.")
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, (samples, peak) in sounds().items():
        write(folder / f"{name}.wav", samples, peak)


if __name__ == "__main__":
    main()
