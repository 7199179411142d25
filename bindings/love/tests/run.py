"""run.py PACKAGE PROGRAMS [PART]: tests the package inside LÖVE, on the display that there is.

suite/ is a game that reports its own tests. Each of games/ is a main.lua whose test is how its process ends.
PART chooses the checks whose names have it."""

import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy
from PIL import Image

import art

HERE = Path(__file__).resolve().parent
SCRATCH = tempfile.TemporaryDirectory(prefix="vsprite-löve ")
FOLDER = Path(SCRATCH.name)
PACKAGE, PROGRAMS = Path(sys.argv[1]), Path(sys.argv[2])
MANUAL = (HERE.parents[2] / "docs/love.md").read_text()
EXAMPLES = re.findall(r"^```lua\n(.*?)^```", MANUAL, re.M | re.S)
results = []


def report(name, problem=None):
    results.append(problem is None)
    print(f"ok    {name}" if problem is None else f"FAIL  {name}\n{problem}", flush=True)


def new_game(main=None, module_folder="."):
    game = Path(tempfile.mkdtemp(dir=FOLDER))
    with zipfile.ZipFile(PACKAGE) as package:
        package.extractall(game / module_folder)
    shutil.copytree(FOLDER / "clips", game / "clips")
    shutil.copytree(HERE / "suite", game, dirs_exist_ok=True)
    if main:
        (game / "main.lua").write_text(main)
    return game


def script(name):
    return (HERE / "games" / f"{name}.lua").read_text()


def pack(game, *options):
    subprocess.run(["zip", "-qr", *options, f"{game}.love", "."], cwd=game, check=True)
    return Path(f"{game}.love")


def love(*arguments, program="love", **variables):
    usual = {"ALSOFT_DRIVERS": "null", "XDG_DATA_HOME": str(FOLDER / "saved"),
             "MALLOC_PERTURB_": "165"}  # Spoils freed memory, so that a use of it shows.
    ended = subprocess.run([program, *arguments], env=os.environ | usual | variables, cwd=FOLDER, timeout=200,
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    assert ended.returncode == 0, f"LÖVE ended with {ended.returncode}:\n{ended.stdout}"
    return ended.stdout


def the_suite_runs_to_its_end():
    output = love(new_game())
    for name, problem in re.findall(r"^test (.*?)\t(.*)$", output, re.M):
        report(name, problem or None)
    assert output.endswith("the end\n"), output


def opengl_2_draws_the_same():
    output = love(new_game(), "pixels", "looks", LOVE_GRAPHICS_USE_GL2="1", MESA_GL_VERSION_OVERRIDE="2.1",
                  MESA_GLSL_VERSION_OVERRIDE="120")
    assert output.endswith("the end\n") and not re.search(r"^test .*\t.", output, re.M), output


def the_manuals_first_example_shows_a_clip_in_ten_lines():
    assert len(EXAMPLES[0].splitlines()) <= 10
    game = new_game(EXAMPLES[0] + script("screenshot"))
    shutil.copy(game / "clips/hero.webm", game / "dragon.webm")
    love(game)
    screen = Image.open(next((FOLDER / "saved").rglob("screenshot.png"))).convert("RGB")
    assert screen.getpixel((400, 400))[1:] == (200, 40) and screen.getpixel((300, 400)) == (0, 0, 0)


def the_manuals_other_examples_run():
    for example in EXAMPLES[1:]:
        game = new_game(EXAMPLES[0] + example + script("screenshot"))
        shutil.copy(game / "clips/face.png", game)
        for name, clip in (("dragon", "hero"), ("knight", "hero"), ("intro", "talk"), ("soldier", "card"),
                           ("reveal", "named"), ("lit", "card")):
            shutil.copy(game / f"clips/{clip}.webm", game / f"{name}.webm")
        love(game)


def the_manual_names_every_method():
    source = "".join(path.read_text() for path in (HERE.parent / "vsprite").glob("*.lua"))
    names = set(re.findall(r"^function (?:Sprite:|Clip:|vsprite\.)(\w+)", source, re.M))
    names |= set(re.findall(r'(get\w+) = "_', source))
    names |= set(re.findall(r"^  (\w+) = \{?C\.vsp_player", source, re.M))
    assert len(names) > 50 and not (missing := [name for name in names if f"{name}(" not in MANUAL]), missing


def a_folder_streams_and_the_module_may_lie_deeper():
    assert "streamed true" in love(new_game(script("packed"), "lib"))


def a_love_file_plays_and_streams_what_is_stored():
    assert "streamed true" in love(pack(new_game(script("packed"), "lib"), "-n", ".webm"))
    output = love(pack(new_game(script("packed"), "lib"), "-9"))
    assert "streamed false" in output and "clips/hero.webm is loaded whole" in output, output


def a_fused_game_plays_and_streams():
    fused = FOLDER / "fused"
    fused.write_bytes(Path(shutil.which("love")).read_bytes() +
                      pack(new_game(script("packed"), "lib"), "-n", ".webm").read_bytes())
    fused.chmod(0o755)
    assert "streamed true" in love(program=fused)


def a_missing_library_is_named():
    game = new_game('print(select(2, pcall(require, "vsprite"))) love.event.quit()')
    next(game.glob("vsprite/linux-*/*")).unlink()
    assert re.search("the library for Linux .* could not be loaded", love(game))


def quitting_needs_no_clean_up():
    game = new_game(script("quitting"))
    for way in ("quit", "exit", "restart", "error", "thread", "headless", "reload"):
        for _ in range(3):
            assert f"leaving by {way}" in love(game, way)


def finalisers_run_among_random_calls():
    game = new_game(script("churn"))
    for seed in ("1", "4", "20"):
        assert "the end" in love(game, seed)


def gamma_correct_drawing_matches_an_image():
    love(new_game(script("gamma")), "gamma")


def record(scene):
    """What OpenAL plays, as the loudest pitch in each twentieth of a second, or 0 for silence."""
    recording, settings = FOLDER / "heard.wav", FOLDER / "alsoft.conf"
    settings.write_text("frequency=48000\nchannels=stereo\nsample-type=int16\nstereo-mode=speakers\n"
                        f"[wave]\nfile={recording}\n")
    love(new_game(script("sound")), scene, ALSOFT_DRIVERS="wave", ALSOFT_CONF=str(settings))
    data = recording.read_bytes()
    samples = numpy.frombuffer(data[data.index(b"data") + 8:], "<i2")[::2].astype(float)
    pieces = samples[:len(samples) // 2400 * 2400].reshape(-1, 2400)
    return [20 * int(abs(numpy.fft.rfft(piece)).argmax()) * (piece.std() > 2000) for piece in pieces]


def runs_of(pitches):
    """Each pitch that lasts, and for how many seconds."""
    runs = [(pitch, len(list(run)) / 20) for pitch, run in itertools.groupby(pitches)]
    return [(pitch, seconds) for pitch, seconds in runs if seconds > 0.12]


def a_cutscene_is_heard_whole():
    heard = [(pitch, seconds) for pitch, seconds in runs_of(record("whole")) if pitch]
    assert {pitch for pitch, _ in heard} == {art.TONES["fr"]}, heard
    assert 2.7 < sum(seconds for _, seconds in heard) < 3.2, heard


def sound_follows_pauses_languages_and_speeds():
    heard = [pitch for pitch, _ in runs_of(record("commands"))]
    assert re.fullmatch(r"(0 )?(440 (0 )?)*440 0 (440 (0 )?)+(1000 (0 )?)+(2000 (0 )?)+",
                        "".join(f"{pitch} " for pitch in heard)), heard


def pauses_lose_no_sound():
    heard = [seconds for pitch, seconds in runs_of(record("interrupted")) if pitch]
    assert len(heard) >= 3 and 2.65 < sum(heard) < 3.2, heard


def love_audio_pause_is_silence_until_love_audio_play():
    heard = runs_of(record("muted"))
    assert max(seconds for pitch, seconds in heard[2:-1] if not pitch) > 1.2, heard
    last = [pitch for pitch, _ in heard if pitch][-1]
    assert abs(last - art.TONES["fr"]) <= 20, heard  # It may run a little fast, to catch up with its sprite.


def a_cutscene_ends_with_no_audio_device():
    love(new_game(script("sound")), "whole", ALSOFT_DRIVERS="absent")


def the_libraries_need_only_the_system_and_export_all_that_lua_calls():
    module = new_game() / "vsprite"
    source = "".join(path.read_text() for path in module.glob("*.lua"))
    called = set(re.findall(r"(?<!ffi\.)\bC\.(vsp_\w+)", source))
    for pattern, tool, needs, system in (
            ("linux-*/*", ["objdump", "-pT"], r"NEEDED +(\S+)", r"lib[cm]\.so|ld-linux"),
            ("windows-*/*", ["x86_64-w64-mingw32-objdump", "-p"], r"DLL Name: (\S+)", r"KERNEL32|msvcrt")):
        text = subprocess.check_output([*tool, next(module.glob(pattern))], text=True)
        assert all(re.match(system, name) for name in re.findall(needs, text)), re.findall(needs, text)
        assert len(called) > 50 and called <= set(text.split()), called - set(text.split())
    assert {"libvpx", "libwebm", "opus", "libvorbis", "libogg"} <= set(os.listdir(module / "notices"))


CHECKS = [the_suite_runs_to_its_end, opengl_2_draws_the_same,
          the_manuals_first_example_shows_a_clip_in_ten_lines,
          the_manuals_other_examples_run, the_manual_names_every_method,
          a_folder_streams_and_the_module_may_lie_deeper, a_love_file_plays_and_streams_what_is_stored,
          a_fused_game_plays_and_streams, a_missing_library_is_named, quitting_needs_no_clean_up,
          finalisers_run_among_random_calls, gamma_correct_drawing_matches_an_image,
          a_cutscene_is_heard_whole, sound_follows_pauses_languages_and_speeds,
          pauses_lose_no_sound, love_audio_pause_is_silence_until_love_audio_play,
          a_cutscene_ends_with_no_audio_device,
          the_libraries_need_only_the_system_and_export_all_that_lua_calls]

art.make(PROGRAMS, FOLDER)
for check in CHECKS:
    if "".join(sys.argv[3:]) in check.__name__:
        try:
            check()
            report(check.__name__.replace("_", " "))
        except Exception as problem:
            report(check.__name__.replace("_", " "), f"{type(problem).__name__}: {problem}")
print(f"{sum(results)} passed, {results.count(False)} failed")
sys.exit(0 if results and all(results) else 1)
