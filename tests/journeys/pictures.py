"""With PLAIT_PICTURES set to a folder, journeys leave the manual's screenshots there."""

import os
import subprocess

from desktop import wait_until, xdotool

PICTURES = os.environ.get("PLAIT_PICTURES")


def photograph(window, name):
    """Once the window has come to rest, and without its shadow."""
    if PICTURES is None:
        return

    xdotool("mousemove", 0, 0)
    x, y, width, height = window.bounds(window.accessible)
    grab = ["import", "-silent", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}", "+repage", "ppm:-"]
    frames = []

    def is_still():
        frames.append(subprocess.run(grab, check=True, capture_output=True).stdout)
        return frames[-3:] == [frames[-1]] * 3

    wait_until(is_still, f"“{window.title}” to come to rest")
    save = ["convert", "ppm:-", "-strip", "-quality", "90", f"{PICTURES}/{name}.png"]
    subprocess.run(save, input=frames[-1], check=True)


def use_gnomes_font(home):
    settings = home / "desktop" / "gtk-4.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
    os.environ["XDG_CONFIG_DIRS"] = str(home / "desktop")
