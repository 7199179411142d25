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


def draw_masks(frame):
    """A team's colour on the left, which fades downward in later frames; and a cover that moves."""
    team, cover = numpy.zeros((2, HEIGHT, WIDTH), numpy.uint8)
    team[:, :20] = (255 - frame * numpy.arange(HEIGHT) // 3)[:, None]
    cover[:, 26 + frame:36 + frame] = 255
    return {"team": Image.fromarray(team), "cover": Image.fromarray(cover)}


def draw_face():
    """A slot's picture, which no turn or flip leaves the same."""
    rows = [[(6 * x, 250 - 8 * y, 90, 255 - 2 * x) for x in range(40)] for y in range(30)]
    return Image.fromarray(numpy.uint8(rows))


def make_cards(folder, encode, export):
    """Clips with masks, a slot, subtitles and loops."""
    options = ["--slot", "portrait@0=24,6,32,24", "--slot", "portrait@4=20,4,58,12,54,36,16,44,0.75",
               "--slot", "portrait@8=none", "--slot", "portrait@9=60,40,30,44,28,10,50,6",
               "--cover", "portrait=cover", "--loops", "idle=forever"]
    for mask in ("team", "cover"):
        (folder / mask).mkdir()
        for frame in range(FRAMES):
            draw_masks(frame)[mask].save(folder / mask / f"{frame}.png")
        options += ["--mask", f"{mask}={folder / mask}"]
    for language, text in (("en", "Halt!\n100% <3"), ("ja", "止まれ")):
        (folder / f"{language}.srt").write_bytes(f"1\n00:00:00,200 --> 00:00:00,500\n{text}\n".encode())
        options += ["--subtitles", f"{language}={folder / language}.srt"]
    draw_face().save(folder / "clips/face.png")
    encode("card", "--lossless", *options)
    encode("named", "--preset", "fast", "--quality", "95", "--slot", "name@0=8,30,48,9", *options)
    for name, chroma in (("halfcard", "444"), ("roughcard", "420")):
        encode(name, "--preset", "fast", "--quality", "95", "--density", "0.5", "--chroma", chroma, *options)
    for name in ("card", "halfcard", "roughcard"):
        export(name, f"{name}.rgba", "rgba")
        export(name, f"{name}-filled.rgba", "rgba", "--slot", f"portrait={folder}/clips/face.png")
        export(name, f"{name}.team", "mask:team")
        export(name, f"{name}.cover", "mask:cover")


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

    def export(name, output, *options):
        subprocess.run([programs / "vsprite", "export", clips / f"{name}.webm", "-o", clips / output,
                        "--raw", *options], check=True)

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
        export(name, f"{name}.rgba", "rgba")
    make_cards(folder, lambda *options: encode(*options, *marks), export)
    subprocess.run([programs / "vsprite", "export", clips / "hero.webm", "--png", clips / "hero"], check=True)
    return clips
