"""Runs journeys and reports them as TAP. A journey is a function that is given a Home.

It fails if it raises, or if an editor that it started crashes or logs a warning or a critical. Then a
screenshot and an outline of the windows are left in the build folder's meson-logs."""

import json
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from desktop import wait_until, xdotool
from editor import BUILD, EXAMPLES, PROGRAMS, Editor


class Home:
    """An empty home folder, and the editors that were started in it."""

    def __init__(self):
        self.path = Path(tempfile.mkdtemp(dir=Path.home()))
        self.editors = []

    def __truediv__(self, name):
        return self.path / name

    def copy_example(self, name, folder="."):
        shutil.copytree(EXAMPLES / name, self / folder, dirs_exist_ok=True)

    def write_pipeline(self, name, nodes, **positions):
        (self / name).write_text(json.dumps({"plait": 1, "nodes": nodes, "layout": {"nodes": positions}}))

    def start(self, *arguments):
        self.editors.append(Editor(self.path, *arguments))
        return self.editors[-1]

    def run_cli(self, *arguments):
        subprocess.run([PROGRAMS / "plait-cli", *arguments], cwd=self.path, check=True, stdout=sys.stderr)


def keep_evidence(name, home):
    stem = BUILD / "meson-logs" / f"journey-{name}"
    subprocess.run(["import", "-window", "root", f"{stem}.png"])
    Path(f"{stem}.txt").write_text("".join(editor.describe() for editor in home.editors))
    logs = "".join(editor.log.read_text() for editor in home.editors)
    print(f"{logs}See {stem}.png and {stem}.txt", file=sys.stderr)


def passes(journey):
    home = Home()
    try:
        journey(home)
        for editor in home.editors:
            editor.check_health()
        return True
    except Exception:
        traceback.print_exc()
        keep_evidence(journey.__name__, home)
        return False
    finally:
        xdotool("mouseup", 1, "keyup", "shift", "mousemove", 0, 0)
        for editor in home.editors:
            editor.kill()


def main(*journeys):
    chosen = [journey for journey in journeys if journey.__name__ in sys.argv[1:] or len(sys.argv) == 1]
    manager = subprocess.Popen(["openbox", "--sm-disable"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    failed = False
    try:
        wait_until(lambda: xdotool("get_num_desktops"), "the window manager")
        print(f"1..{len(chosen)}", flush=True)
        for number, journey in enumerate(chosen, 1):
            passed = passes(journey)
            failed |= not passed
            print(f"{'ok' if passed else 'not ok'} {number} {journey.__name__}", flush=True)
    finally:
        manager.terminate()
        manager.wait()
    sys.exit(failed)
