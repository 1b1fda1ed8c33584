"""The programs that a person uses beside the editor."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from desktop import hold_and_move, wait_until, xdotool


@contextlib.contextmanager
def stand_in(script, *arguments):
    with subprocess.Popen([sys.executable, Path(__file__).with_name(script), *arguments], stdout=subprocess.PIPE,
                          env=dict(os.environ, GSK_RENDERER="cairo")) as program:
        try:
            yield program
        finally:
            program.kill()


@contextlib.contextmanager
def drop_files(window, files, point):
    """The file manager stays until the block ends, as the editor asks it for the files after the drop.

    X11 refuses a drop that the target has not agreed to yet, so this hovers while the editor catches up."""
    with stand_in("file_manager.py", *files):
        wait_until(lambda: xdotool("getactivewindow", "getwindowname") == "Files", "the file manager")
        xdotool("getactivewindow", "windowmove", "--sync", 20, 600)
        hold_and_move((70, 650), point)
        for offset in (2, -2, 1, -1, 0):
            xdotool("mousemove", point[0] + offset, point[1])
            window.bounds(window.accessible)
        xdotool("mouseup", 1)
        yield
