"""The clips that the tests play, and what `vsprite export` makes of them."""

import subprocess
import wave

import numpy
from PIL import Image

WIDTH, HEIGHT, FRAMES = 64, 48, 12
TONES = {"en": 440, "fr": 1000}


def draw(frame):
    """A solid box whose red tells the frame, a half-clear bar, and a ramp of alpha that moves."""
    pixels = numpy.zeros((HEIGHT, WIDTH, 4), numpy.uint8)
    pixels[8:24, 8:32] = (20 + 20 * frame, 200, 40, 255)
    pixels[8:24, 32:48] = (200, 100, 0, 128)
    pixels[28:40, frame:frame + 40] = [(60, 6 * x, 250, 6 * x + 10) for x in range(40)]
    return Image.fromarray(pixels)


def write_tone(path, hertz, seconds):
    samples = 16000 * numpy.sin(2 * numpy.pi * hertz * numpy.arange(48000 * seconds) / 48000)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())


def make(programs, folder):
    frames, clips = folder / "frames", folder / "clips"
    frames.mkdir()
    clips.mkdir()
    for frame in range(FRAMES):
        draw(frame).save(frames / f"{frame}.png")

    def encode(name, *options):
        subprocess.run([programs / "vsprite-encode", frames, "--quiet", "-o", clips / f"{name}.webm",
                        *options], check=True)

    marks = ["--fps", "10", "--segment", "idle=0-5", "--segment", "attack=6-11", "--event", "hit=8",
             "--pivot", "20,16", "--point", "hand@0=30,10,90", "--point", "hand@6=40,20,0",
             "--box", "hurt@0=8,8,24,16", "--box", "hurt@6=none"]
    encode("hero", "--lossless", *marks)
    encode("lossy", "--preset", "fast", *marks)
    encode("fire", "--lossless", "--additive", *marks)
    encode("small", "--lossless", "--scale", "0.5", *marks)
    encode("half", "--preset", "fast", "--density", "0.5", *marks)
    subprocess.run(["ffmpeg", "-v", "error", "-i", frames / "%d.png", "-vf", "setsar=2", "-c:v", "libvpx",
                    "-auto-alt-ref", "0", "-pix_fmt", "yuva420p", clips / "wide.webm"], check=True)
    sounds = []
    for language, hertz in TONES.items():
        write_tone(folder / f"{language}.wav", hertz, 3)
        sounds += ["--audio", f"{language}={folder / language}.wav"]
    encode("talk", "--preset", "fast", "--fps", "4", *sounds)
    for name in ("hero", "lossy", "fire", "wide"):
        subprocess.run([programs / "vsprite", "export", clips / f"{name}.webm", "--raw", "rgba",
                        "-o", clips / f"{name}.rgba"], check=True)
    subprocess.run([programs / "vsprite", "export", clips / "hero.webm", "--png", clips / "hero"], check=True)
    return clips
