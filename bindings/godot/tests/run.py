"""Runs the binding's tests inside Godot. `tools/dev --target godot test [RUN...]` starts it, on a screen."""
import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from clips import make_clips

Word = str | Path

HERE = Path(__file__).resolve().parent
OPENGL = ['--rendering-driver', 'opengl3', '--rendering-method', 'gl_compatibility']
FORWARD = ['--rendering-driver', 'vulkan', '--rendering-method', 'forward_plus']
MOBILE = ['--rendering-driver', 'vulkan', '--rendering-method', 'mobile']
# Two of Godot's frames for each of the clips'.
STEPPED = ['--fixed-fps', '50']
SUITES = sorted(path.stem for path in (HERE / 'project/suites').glob('*.gd'))
# The start of a suite's name says where it runs.
EDITOR = [name for name in SUITES if name.startswith('editor')]
REAL_TIME = [name for name in SUITES if name.startswith('sound')]
DRAWING = [name for name in SUITES if name.startswith(('pixels', 'texture'))]
ALL = [name for name in SUITES if name not in EDITOR + REAL_TIME]
# Godot's own analyser is the linter of GDScript: in the tests and the demo, these warnings are errors.
WARNINGS = '''untyped_declaration unused_variable unused_local_constant unused_private_class_variable
    unused_parameter shadowed_variable shadowed_variable_base_class shadowed_global_identifier
    unreachable_code standalone_expression incompatible_ternary narrowing_conversion redundant_await
    missing_await'''.split()


class Tests:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.work = arguments.work
        self.project = self.work / 'project'
        self.demo = self.work / 'demo'
        self.seconds = 3000 if arguments.emulator else 150
        self.counts = {'PASS': 0, 'FAIL': 0}
        # The user's own settings of Godot are neither used nor changed.
        self.environment = {**os.environ, 'XDG_CONFIG_HOME': str(self.work / 'config'),
                            'XDG_DATA_HOME': str(self.work / 'data'), 'GODOT_SILENCE_ROOT_WARNING': '1'}

    def record(self, result: str, name: str) -> None:
        self.counts[result] += 1
        if result == 'FAIL':
            print('FAILED', name, flush=True)

    def godot(self, name: str, *options: Word, wanted: str = '', allowed: str = '^$',
              game: Sequence[Word] = ()) -> None:
        """Passes if Godot ends well, prints what is wanted, and has no error that is not expected."""
        command = [*(game or [self.arguments.godot]), '--audio-driver', 'Dummy', '--disable-vsync', *options]
        log = self.work / f'{name}.log'
        status: int | str
        with open(log, 'w') as file:
            try:
                status = subprocess.run(command, stdout=file, stderr=file, stdin=subprocess.DEVNULL,
                                        env=self.environment, cwd=self.work, timeout=self.seconds).returncode
            except subprocess.TimeoutExpired:
                status = 'a time-out'
        output = log.read_text(errors='replace')
        for result, test in re.findall(r'^(PASS|FAIL) (.*)', output, re.M):
            self.record(result, f'{name}: {test}')
        outside = re.sub(r'^BEGIN .*?^(PASS|FAIL) .*?$', '', output, flags=re.M | re.S)
        problems = [line for line in outside.splitlines()
                    if re.search('ERROR|leaked', line) and not re.search(allowed, line)]
        if status != 0:
            problems.append(f'it ended with {status}')
        if not re.search(wanted, output, re.S):
            problems.append(f'it did not print "{wanted}"')
        self.record('FAIL' if problems else 'PASS', f'{name}, see {log}: ' + '; '.join(problems[:3]))

    def suites(self, name: str, options: Sequence[Word], names: Sequence[str], renderer: str = '',
               game: Sequence[Word] = ()) -> None:
        names = [each for each in names if each in self.arguments.suites]
        if names:
            self.godot(name, *options, '--', *names, wanted=f'{renderer}.*All suites have run', game=game)

    def prepare(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        shutil.copytree(HERE / 'project', self.project)
        shutil.copytree(self.arguments.package / 'demo', self.demo)
        make_clips(self.arguments.programs, self.work / 'frames', self.project / 'clips')
        manual = (HERE.parents[2] / 'docs/godot.md').read_text()
        (self.project / 'example.gd').write_text(re.findall(r'```gdscript\n(.*?)```', manual, re.S)[0])
        shutil.copy(self.demo / 'clips/creature.webm', self.project)
        for folder in self.project, self.demo:
            shutil.copytree(self.arguments.package / 'addons', folder / 'addons', dirs_exist_ok=True)
            with open(folder / 'project.godot', 'a') as settings:
                settings.writelines(['[debug]\n', *(f'gdscript/warnings/{name}=2\n' for name in WARNINGS)])
        self.import_project(self.project)

    def import_project(self, folder: Path) -> None:
        # Godot 4.6 crashes at the end of an --import in which it first meets any extension's classes.
        (folder / '.godot').mkdir()
        (folder / '.godot/extension_list.cfg').write_text('res://addons/vsprite/vsprite.gdextension\n')
        self.godot(f'import-{folder.name}', '--headless', '--path', folder, '--import')

    def run_opengl(self) -> None:
        self.suites('opengl', ['--path', self.project, *OPENGL, *STEPPED], ALL, 'OpenGL API')

    def run_vulkan(self) -> None:
        self.suites('forward', ['--path', self.project, *FORWARD, *STEPPED], ALL, r'Vulkan .* Forward\+')
        self.suites('mobile', ['--path', self.project, *MOBILE, *STEPPED], DRAWING, 'Vulkan .* Mobile')

    def run_headless(self) -> None:
        self.suites('headless', ['--path', self.project, '--headless', *STEPPED],
                    ['playback', 'shapes', 'keys', 'looks', 'subtitles'])

    def run_sound(self) -> None:
        self.suites('sound', ['--path', self.project, '--headless'], REAL_TIME)

    def run_export(self) -> None:
        folder, template = self.work / 'exported', self.arguments.template
        folder.mkdir()
        presets = self.project / 'export_presets.cfg'
        architecture = self.arguments.architecture
        presets.write_text(presets.read_text().replace('x86_64', architecture)
                           .replace('TEMPLATE', str(template or '')))
        export = ['--headless', '--path', self.project]
        if template:
            game = folder / f'game.{architecture}'
            start = self.arguments.emulator.split() or [self.arguments.godot, '--game']
            self.godot('export', *export, '--export-release', 'Linux', game)
            self.suites('exported', [*OPENGL, *STEPPED], ALL, game=[*start, game])
        else:
            self.godot('export', *export, '--export-pack', 'Linux', folder / 'game.pck')
            shutil.copytree(self.project / 'addons/vsprite/bin', folder / 'addons/vsprite/bin')
            self.suites('exported', ['--path', folder, '--main-pack', 'game.pck', *OPENGL, *STEPPED], ALL)

    def run_quit(self) -> None:
        for how, renderer in ('tidy', OPENGL), ('leaking', OPENGL), ('leaking', FORWARD), ('loading', OPENGL):
            # Godot itself reports what the script leaks.
            allowed = 'leaked|still in use|were never freed|Pages in use' if how != 'tidy' else '^$'
            self.godot(f'quit-{how}-{renderer[1]}', '--path', self.project, *renderer, '--script', 'quit.gd',
                       '--', how, wanted='Quitting', allowed=allowed)

    def run_editor(self) -> None:
        # The editor meets the addon as if it had just been copied in.
        (self.project / '.godot/extension_list.cfg').unlink()
        self.suites('editor', ['--path', self.project, *OPENGL, '--editor'], EDITOR)

    def run_demo(self) -> None:
        self.import_project(self.demo)
        self.godot('demo', '--path', self.demo, *OPENGL, '--fixed-fps', '5', '--script', HERE / 'demo.gd',
                   wanted='Both were hit')
        clips = self.project / 'clips'
        for art in clips / 'walker.webm', self.work / 'frames/walker', clips / 'rival.ogv':
            self.godot(f'benchmark-{art.name}', '--path', self.demo, *OPENGL, '--script', 'benchmark.gd',
                       '--', art, '2', '0.2', 'vram', wanted='ms a frame')


def main() -> int:
    runs = [name[4:] for name in vars(Tests) if name.startswith('run_')]
    parser = argparse.ArgumentParser(description=__doc__)
    for name in 'godot', 'programs', 'package', 'work', 'template':
        parser.add_argument(f'--{name}', type=Path, required=name != 'template')
    parser.add_argument('--architecture', default='x86_64', help="the template's, as Godot names it")
    parser.add_argument('--emulator', default='', help='the command that runs the exported game')
    parser.add_argument('runs', nargs='*', metavar='RUN', help=f'some of: {" ".join(runs)}')
    parser.add_argument('--suites', nargs='+', choices=SUITES, default=SUITES, help='run only these')
    arguments = parser.parse_args()
    if set(arguments.runs) - set(runs):
        parser.error(f'the runs are: {" ".join(runs)}')
    tests = Tests(arguments)
    tests.prepare()
    for name in arguments.runs or runs:
        print(f'Testing in Godot: {name}', flush=True)
        getattr(tests, f'run_{name}')()
    print(f'{tests.counts["PASS"]} passed, {tests.counts["FAIL"]} failed')
    return 1 if tests.counts['FAIL'] else 0


if __name__ == '__main__':
    sys.exit(main())
