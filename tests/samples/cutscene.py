"""A clip with two tracks in an archive, and what SDL's disk driver makes of it. Wine's tests use it too."""

import subprocess
import tarfile
import wave

import numpy as np
from PIL import Image

RATE, SECONDS = 48000, 2
LOWEST_HERTZ = {"en": 300, "fr": 2000}


def make(programs, folder):
    """Writes talk.webm, and game.tar with that as scenes/talk.webm. Each track is a rising tone."""
    (folder / "frames").mkdir()
    for frame in range(5 * SECONDS):
        Image.new("RGB", (64, 36), (20 + 20 * frame, 200, 0)).save(folder / f"frames/{frame}.png")
    time, options = np.arange(RATE * SECONDS) / RATE, []
    for language, hertz in LOWEST_HERTZ.items():
        tone = 16000 * np.sin(2 * np.pi * (hertz + 100 * time) * time)
        with wave.open(str(folder / f"{language}.wav"), "wb") as file:
            file.setparams((2, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.stack([tone, tone / 2], axis=1).astype("<i2").tobytes())
        options += ["--audio", f"{language}={language}.wav"]
    subprocess.run([programs / "vsprite-encode", "frames", "-o", "talk.webm", "--fps", "5", "--lossless",
                    "--quiet", *options], cwd=folder, check=True)
    with tarfile.open(folder / "game.tar", "w") as archive:
        archive.add(folder / "en.wav", "another.wav")
        archive.add(folder / "talk.webm", "scenes/talk.webm")


def disk_driver(path, **more):
    return {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(path), **more}


def stereo(data):
    return np.frombuffer(data[:len(data) // 8 * 8], "<f4").reshape(-1, 2)


def share_heard(recording, folder, language):
    """How much of a track, as ffmpeg decodes it, is in the recording: in order, and sample for sample."""
    track = stereo(subprocess.check_output(
        ["ffmpeg", "-v", "error", "-c:a", "libopus", "-i", folder / "talk.webm",
         "-map", f"a:{list(LOWEST_HERTZ).index(language)}", "-f", "f32le", "-"]))
    heard, at, found = stereo(recording.read_bytes()), 0, 0
    pieces = track[:RATE * SECONDS].reshape(-1, 480, 2)
    for piece in pieces:
        places = np.arange(at, len(heard) - len(piece) + 1)
        for sample in range(0, len(piece), 8):
            places = places[np.abs(heard[places + sample] - piece[sample]).max(axis=1) < 2e-3]
        if len(places):
            at, found = places[0] + len(piece), found + 1
    return found / len(pieces)
