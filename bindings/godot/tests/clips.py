"""Makes the clips that the tests play, and what `vsprite export` says that they look like."""
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

WALKER = ['--segment', 'idle=0-3', '--segment', 'attack=4-9', '--segment', 'défense=10-11',
          '--pivot', '10,30', '--event', 'wind_up=4', '--event', 'strike=7', '--point', 'hand@0=14,22,0',
          '--point', 'hand@6=30,12,30', '--box', 'hurt@4=3,5,17,19', '--box', 'hurt@8=none']

# A slot that tilts and fades, one that stays, and segments that say how they loop.
BADGE = [*WALKER, '--mask', 'team=FRAMES/team', '--mask', 'cover=FRAMES/cover', '--cover', 'face=cover',
         '--slot', 'face@0=8,6,24,20', '--slot', 'face@5=10,4,40,9,37,27,6,31,0.8',
         '--slot', 'name@0=4,28,40,10', '--loops', 'idle=forever', '--loops', 'attack=1',
         '--loops', 'défense=2', '--subtitles', 'en=FRAMES/en.srt', '--subtitles', 'ja=FRAMES/ja.srt']
SUBTITLES = {'en': ('Look [b]out[/b] & duck', 'Two\nlines'), 'ja': ('危ない', '二行')}

# Each clip's art, and the encoder's options.
CLIPS: dict[str, tuple[str, list[str]]] = {
    'walker': ('ball', [*WALKER, '--alpha-mode', 'premultiplied']),
    'straight': ('odd', ['--alpha-mode', 'straight']),
    'full_chroma': ('ball', ['--chroma', '444']),
    'vp8': ('ball', ['--codec', 'vp8']),
    'half_density': ('ball', ['--density', '0.5']),
    'light': ('glow', ['--premultiplied']),
    'smoke': ('smoke', ['--premultiplied', '--quality', '100', '--density', '1']),
    'skin': ('wall', WALKER),
    'wide': ('wide', ['--density', '1']),
    'wide_half': ('wide', ['--density', '0.5']),
    'opaque': ('wall', []),
    'thin': ('line', []),
    'badge': ('ball', [*BADGE, '--density', '1']),
    'badge_half': ('ball', [*BADGE, '--density', '0.5']),
    'badge_light': ('glow', [*BADGE, '--premultiplied']),
    'dome': ('square', ['--normals', 'FRAMES/normals', '--density', '1']),
    'white': ('square', ['--quality', '100', '--alpha-mode', 'premultiplied']),
}
SIZES = {'odd': (45, 33), 'line': (1, 9), 'wide': (160, 120)}


def draw(art: str, frame: int) -> Image.Image:
    width, height = SIZES.get(art, (48, 40))
    y, x = np.mgrid[:height, :width]
    colour = np.dstack([40 + 4 * x, 250 - 5 * y, (x // 6 + y // 5 + frame) % 2 * 150 + 8 * frame])
    distance = np.hypot(x - 14 - 1.5 * frame, y - 19)
    alpha = np.clip((11 + frame % 3 - distance) * 64, 0, 255)
    if art in ('wall', 'line', 'wide'):
        alpha[:] = 255
    elif art == 'square':
        colour[:], alpha = 255, 255 * ((abs(x - 24) < 8) & (abs(y - 20) < 8))
    elif art == 'smoke':  # Light on the left, and half-clear white on the right.
        colour, alpha = np.where((x < 24)[..., None], (255, 200, 50), 128), np.where(x < 24, 64, 128)
    elif art == 'glow':
        colour, alpha = colour * np.clip(1.4 - distance / 12, 0, 1)[..., None], alpha * 0.4 * (y > 19)
    return Image.fromarray(np.dstack([colour, alpha]).astype(np.uint8), 'RGBA')


def draw_sources(frames: Path) -> None:
    """What clips have beside their art."""
    y, x = np.mgrid[:40, :48]
    dome = np.dstack([128 + 10 * (x - 24).clip(-8, 8), 128 - 10 * (y - 20).clip(-8, 8), 200 + 0 * x])
    for frame in range(12):
        for name, levels in {
            'team': (x - 8 - 1.5 * frame) * 40,
            'cover': 400 - 60 * abs(y - 12 - frame),
            'normals': dome,
        }.items():
            (frames / name).mkdir(parents=True, exist_ok=True)
            Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(frames / name / f'{frame:02}.png')
    for language, (first, second) in SUBTITLES.items():
        (frames / f'{language}.srt').write_text(f'1\n00:00:00,000 --> 00:00:00,120\n{first}\n\n'
                                                f'2\n00:00:00,240 --> 00:00:00,480\n{second}\n', 'utf-8')
    face = np.dstack([250 - 5 * x, 20 + 5 * y, 90 + 0 * x, 255 - 3 * x])
    Image.fromarray(face.astype(np.uint8), 'RGBA').save(frames / 'face.png')


def run(*command: str | Path) -> None:
    # The encoder warns of the art's hard colours, which are there to show up a wrong merge.
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f'{command[0]} failed: {result.stderr}')


def make_clips(programs: Path, frames: Path, folder: Path) -> None:
    def export(name: str, *options: str, raw: str = 'rgba', suffix: str = '') -> None:
        run(programs / 'vsprite', 'export', folder / f'{name}.webm', '--raw', raw, *options,
            '-o', folder / f'{name}{suffix}.rgba')

    def encode(name: str) -> None:
        art, options = CLIPS[name]
        (frames / name).mkdir(parents=True)
        for frame in range(12):
            draw(art, frame).save(frames / name / f'{frame:02}.png')
        run(programs / 'vsprite-encode', frames / name, '-o', folder / f'{name}.webm', '-q', '--fps', '25',
            '--preset', 'fast', *(word.replace('FRAMES', str(frames)) for word in options))
        export(name)
        if '--mask' in options:
            export(name, '--slot', f'face={frames}/face.png', suffix='-filled')
            for mask in 'team', 'cover':
                export(name, raw=f'mask:{mask}', suffix=f'-{mask}')

    folder.mkdir()
    draw_sources(frames)
    shutil.copy(frames / 'face.png', folder)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(encode, CLIPS))

    def ffmpeg(name: str, sources: list[str], options: str) -> None:
        inputs = [word for source in sources for word in ('-f', 'lavfi', '-i', source)]
        run('ffmpeg', '-v', 'error', *inputs, '-c:v', 'libvpx', '-deadline', 'realtime', *options.split(),
            folder / f'{name}.webm')

    run('ffmpeg', '-v', 'error', '-f', 'lavfi', '-i', 'color=red:s=64x32:d=1', folder / 'rival.ogv')
    # Noise, for about 25 MB.
    ffmpeg('large', ['color=gray:s=256x192:r=25:d=20,noise=alls=100:allf=t'],
           '-cpu-used 16 -qmin 0 -qmax 0 -b:v 100M -g 10')
    export('large', '--frames', '480')
    # Its second key frame has lost its start code.
    ffmpeg('damaged', ['color=red:s=32x32:r=25:d=0.6'], '-g 5')
    parts = (folder / 'damaged.webm').read_bytes().split(b'\x9d\x01\x2a', 2)
    (folder / 'damaged.webm').write_bytes(b'%s\x9d\x01\x2a%s\0\0\0%s' % tuple(parts))
    ffmpeg('voice', ['color=red:s=32x32:r=25:d=4', 'sine=440:d=4', 'sine=880:d=4'],
           '-map 0 -map 1 -map 2 -c:a libopus -ac 2 '
           '-metadata:s:a:0 language=eng -metadata:s:a:1 language=jpn')
