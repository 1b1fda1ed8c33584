"""The editor as a journey sees it: its process, its windows, and the cards on its canvas."""

import functools
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pyatspi

from desktop import (Window, children, click_at, drag, hold_and_move, is_active, outline, press, type_text, wait_until,
                     xdotool)

BUILD = Path(os.environ["PLAIT_BUILD"])
PROGRAMS = Path(os.environ.get("PLAIT_PROGRAMS", BUILD / "app"))
EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
COMPLAINT = re.compile(r"WARNING|CRITICAL|ERROR|runtime error")

# From the top of a card to its first stub, and from one stub to the next.
FIRST_STUB = 70
STUB_PITCH = 24


class MainWindow(Window):
    """Cards are named by their titles. Their points are right at 100% zoom."""

    @functools.cached_property
    def _plane(self):
        return self.find("Nodes and notes")

    def card(self, title):
        def look():
            return [card for card in children(self._plane) if card.name == title]

        return wait_until(look, f"a card “{title}”")[0]

    def wait_for_cards(self, *titles):
        def shown():
            return sorted(card.name for card in children(self._plane))

        wait_until(lambda: shown() == sorted(titles), f"the cards {titles}")

    def wait_for_selection(self, *titles):
        def selected():
            cards = children(self._plane)
            return sorted(card.name for card in cards if card.getState().contains(pyatspi.STATE_SELECTED))

        wait_until(lambda: selected() == sorted(titles), f"the selection {titles}")

    def wait_for_card_to_say(self, title, text):
        wait_until(lambda: text in self.card(title).description, f"“{title}” to say “{text}”")

    def wait_for_wires(self, title, *wires):
        """All that enter or leave that card, each as "Orders (Success) to Merge (A)"."""
        def shown():
            return sorted(line for line in self.card(title).description.split("\n") if ") to " in line)

        wait_until(lambda: shown() == sorted(wires), f"“{title}” to have the wires {wires}")

    def header(self, title):
        x, y, width, _ = self.bounds(self.card(title))
        return x + width // 2, y + 24

    def input(self, title, row=0):
        x, y, _, _ = self.bounds(self.card(title))
        return x, y + FIRST_STUB + row * STUB_PITCH

    def output(self, title, row=0):
        x, y, width, _ = self.bounds(self.card(title))
        return x + width, y + FIRST_STUB + row * STUB_PITCH

    def canvas_point(self, x, y):
        left, top, _, _ = self.bounds(self._plane.parent)
        return left + x, top + y

    def select(self, title):
        click_at(self.header(title))
        self.wait_for_selection(title)

    def click_first_row(self):
        """In the preview, once that shows any."""
        self.wait_for_text("Row 1")
        x, y, _, _ = self.bounds(self.find("Records"))
        click_at((x + 80, y + 48))

    def wire(self, source, target, output_row=0, input_row=0):
        drag(self.output(source, output_row), self.input(target, input_row))

    def drag_from_palette(self, name, end):
        """X11 refuses a drop that the target has not agreed to yet, so this hovers while the editor catches up."""
        row = self.find(name, "list item")
        hold_and_move(self.middle(row), end)
        for offset in (2, -2, 1, -1, 0):
            xdotool("mousemove", end[0] + offset, end[1])
            self.bounds(row)
        xdotool("mouseup", 1)

    def pick(self, question, text):
        """Answers the picker that is opening."""
        self.wait_for_focus_on(question)
        type_text(text)
        press("Return")


class Editor:
    """One process, with the folder @home for its home."""

    def __init__(self, home, *arguments):
        self.home = home
        self.log = home / f"editor-{len(list(home.glob('editor-*.log')))}.log"
        environment = dict(os.environ, HOME=str(home), GSK_RENDERER="cairo", GDK_BACKEND="x11", GIO_USE_VFS="local",
                           ADW_DISABLE_PORTAL="1", GTK_USE_PORTAL="0", GDK_DEBUG="gl-disable", GDK_DISABLE="gl")
        # GTK's file chooser leaks, in stacks too short to suppress. The tests in tests/ui look for leaks.
        environment["ASAN_OPTIONS"] = "detect_leaks=0"
        settings = home / ".config" / "gtk-4.0" / "settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n")
        with self.log.open("w") as log:
            self.process = subprocess.Popen([PROGRAMS / "plait", *arguments], cwd=home, env=environment,
                                            stdout=log, stderr=log)

    def _windows(self):
        assert self.process.poll() is None, "The editor has ended"
        programs = children(pyatspi.Registry.getDesktop(0))
        mine = (program for program in programs if program.get_process_id() == self.process.pid)
        return [window for program in mine for window in children(program)]

    def _wait_for_window(self, title):
        """A title may follow the mark of unsaved work, or a node's type."""
        def look():
            named = (window for window in self._windows() if re.sub(r"^• |^[\w -]+: ", "", window.name) == title)
            return [window for window in named if is_active(window)]

        return wait_until(look, f"a window “{title}”")[0]

    def window(self, title="Untitled Pipeline"):
        return MainWindow(self._wait_for_window(title))

    def dialog(self, title):
        return Window(self._wait_for_window(title))

    def open_node(self, window, title):
        click_at(window.header(title), times=2)
        return self.dialog(title)

    def choose_file(self, title, name):
        """Answers the file chooser that is opening."""
        chooser = self.dialog(title)
        press("ctrl+l", "ctrl+a")
        chooser.paste(str(self.home / name))
        press("Return")

    def save(self, window, name):
        """Saves a pipeline that has its file, and returns its nodes by id and its layout."""
        press("ctrl+s")
        wait_until(lambda: not window.title.startswith("•"), "the pipeline to be saved")
        saved = json.loads((self.home / name).read_text())
        return {node["id"]: node for node in saved["nodes"]}, saved["layout"]

    def wait_for_exit(self):
        wait_until(lambda: self.process.poll() is not None, "the editor to end")
        assert self.process.returncode == 0, f"The editor ended with {self.process.returncode}"

    def kill(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    def check_health(self):
        assert self.process.poll() in (None, 0, -signal.SIGKILL), f"The editor ended with {self.process.returncode}"
        assert not COMPLAINT.search(self.log.read_text()), "The editor complained"

    def describe(self):
        windows = self._windows() if self.process.poll() is None else []
        return "".join(outline(window) for window in windows) + self.log.read_text()
