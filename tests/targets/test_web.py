"""The sample page and the encoder's clips in Chromium, and a game built from the package."""

import functools
import gzip
import http.server
import os
import queue
import shutil
import signal
import subprocess
import threading
import urllib.parse
from pathlib import Path

import numpy as np
from support import BUILD, NATIVE_BUILD, TOOLCHAIN, FolderTest, build_game, native_frame, run, unpack_package

PAGE = BUILD / "web"
CHROMIUM = [os.environ.get("VSPRITE_CHROMIUM", "chromium"), "--headless", "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader", "--no-first-run", "--disable-background-networking",
            "--disable-component-update", "--disable-sync", "--disable-quic", "--disable-dev-shm-usage",
            "--autoplay-policy=no-user-gesture-required", "--mute-audio",
            "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--remote-debugging-port=0",  # Without this, it would quit once the page had loaded.
            "--enable-logging=stderr", *(["--no-sandbox"] if os.geteuid() == 0 else [])]


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/start.js":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write((PAGE / "start.js").read_bytes() + (Path(__file__).parent / "watch.js").read_bytes())

    def do_POST(self):
        facts = dict(urllib.parse.parse_qsl(self.path.partition("?")[2]))
        self.server.results.put((facts, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def end_headers(self):
        if self.server.allows_threads:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *arguments):
        pass


class BrowserTest(FolderTest):
    def visit(self, query, allows_threads, page=PAGE):
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=page))
        server.results, server.allows_threads = queue.Queue(), allows_threads
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/index.html?{query}"
        with open(self.folder / "log", "w+", errors="replace") as log:
            browser = subprocess.Popen([*CHROMIUM, f"--user-data-dir={self.folder}/profile", address],
                                       stdout=log, stderr=log, start_new_session=True)
            try:
                return server.results.get(timeout=240)
            except queue.Empty:
                log.seek(0)
                self.fail("the page printed nothing:\n" + log.read()[-4000:])
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                browser.wait()


class VideoElement(BrowserTest):
    def test_a_clip_with_sounds_and_an_index_plays(self):
        page = self.folder / "page"
        page.mkdir()
        shutil.copy(Path(__file__).parent / "video.js", page)
        (page / "index.html").write_text('<!doctype html><body><script src="video.js"></script>')
        run("ffmpeg", "-f", "lavfi", "-i", "testsrc=s=256x256:r=10:d=2,noise=alls=90:allf=t", "-f", "lavfi",
            "-i", "aevalsrc=0.8*exp(-pow((t-1)*6000\\,2)):s=48000:d=2", "-c:v", "png", "-c:a", "pcm_s16le",
            "a.mov", cwd=page)
        run(NATIVE_BUILD / "bin/vsprite-encode", "a.mov", "-o", "clip.webm", "--web", "--preset", "fast",
            "--quality", "100", "--audio", "en=source", "--audio", "pt-BR:Dub=source", cwd=page)
        self.assertIn(b"VSPINDEX", (page / "clip.webm").read_bytes())
        facts, samples = self.visit("", False, page)
        self.assertEqual(facts, {"duration": "2", "width": "256", "heard": "true"})
        heard = np.frombuffer(samples, "<f4")
        self.assertEqual((len(heard), heard.argmax()), (96_000, 48_000))


class Page(BrowserTest):
    def check_plays(self, webgl, threads):
        facts, pixels = self.visit(f"webgl={webgl}&loops=1", threads)
        self.assertEqual((facts["text"], facts["webgl"], facts["error"]), ("finished", str(webgl), "0"))
        self.assertEqual(int(facts["threads"]) > 0, threads)
        wanted = native_frame(-1)
        self.assertGreater(np.mean(wanted[..., 3] > 0), 0.05)
        drawn = np.frombuffer(pixels, "u1").reshape(wanted.shape)[::-1]
        self.assertLessEqual(np.abs(drawn - wanted).max(), 2)

    def test_webgl_1_without_threads(self):
        self.check_plays(1, False)

    def test_webgl_1_with_threads(self):
        self.check_plays(1, True)

    def test_webgl_2_without_threads(self):
        self.check_plays(2, False)

    def test_webgl_2_with_threads(self):
        self.check_plays(2, True)

    def test_the_core_and_the_renderer_fit_in_400_kb(self):
        for name in "vsprite-web.wasm", "vsprite-web-threads.wasm":
            self.assertLessEqual(len(gzip.compress((PAGE / name).read_bytes())), 400_000, name)


class Package(FolderTest):
    def test_a_game_links_it_and_plays_with_no_threads(self):
        package = unpack_package(self.folder)
        for name in "libvpx/PATENTS", "libopus/COPYING", "libvorbis/COPYING", "libogg/COPYING":
            self.assertTrue((package / "share/doc/vsprite/notices" / name).exists(), name)
        build_game(self.folder / "game", package, "--toolchain", TOOLCHAIN,
                   "-DCMAKE_EXE_LINKER_FLAGS=-sNODERAWFS -sEXIT_RUNTIME -sSINGLE_FILE -sALLOW_MEMORY_GROWTH")
        for name in "game.js", "talkie.js":
            run("node", name, cwd=self.folder / "game")
