"""A person's eyes and hands: AT-SPI to see what is on the screen, and xdotool to point and type."""

import itertools
import os
import subprocess
import time

import pyatspi
from gi.repository import GLib

PATIENCE_SECONDS = int(os.environ.get("PLAIT_PATIENCE", 60))
DRAG_STEPS = 6
MAX_TAB_STOPS = 60

# What GTK 4.8 calls the roles that later versions tell apart.
OLD_ROLES = {"switch": "check box", "toggle button": "push button"}


def note_focus(event):
    last_focused[:] = [event.source] if event.detail1 else []


last_focused = []
pyatspi.Registry.registerEventListener(note_focus, "object:state-changed:focused")


def wait_until(condition, what):
    """Returns the first true answer of condition(). Widgets may go away while it looks at them."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            answer = condition()
        except (GLib.Error, LookupError):
            answer = None
        if answer:
            return answer
        time.sleep(0.05)
    raise AssertionError(f"Waited in vain for {what}")


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True)
    return done.stdout.strip()


def press(*keys):
    xdotool("key", "--delay", 40, *keys)


def type_text(text):
    xdotool("type", "--delay", 15, "--", text)


def click_at(point, button=1, times=1):
    xdotool("mousemove", *point, "click", "--repeat", times, "--delay", 30, button)


def hold_and_move(start, end, button=1):
    """The first half of a drag. Toolkits need motion between the press and the release."""
    xdotool("mousemove", *start, "mousedown", button)
    for step in range(1, DRAG_STEPS + 1):
        xdotool("mousemove", *(a + (b - a) * step // DRAG_STEPS for a, b in zip(start, end)), "sleep", 0.03)


def drag(start, end, button=1):
    hold_and_move(start, end, button)
    xdotool("mouseup", button)


def has_state(accessible, state):
    return accessible.getState().contains(state)


def is_active(window):
    """GTK 4.8 does not say this of dialogs, so there the window manager's word must do."""
    return window.getRoleName() != "frame" or has_state(window, pyatspi.STATE_ACTIVE)


def name_of(accessible):
    """Later versions of GTK leave a menu item without a name, but still say which label is its own."""
    if accessible.getRoleName() != "menu item" or accessible.name:
        return accessible.name
    labels = (relation.getTarget(0) for relation in accessible.getRelationSet()
              if relation.getRelationType() == pyatspi.RELATION_LABELLED_BY)
    return "".join(label.queryText().getText(0, -1) for label in labels)


def has_role(accessible, role):
    actual = accessible.getRoleName()
    return role in (None, actual, OLD_ROLES.get(actual))


def is_named(accessible, name):
    """GTK 4.8 names a button after both its label property and its label widget, as "_Open Open"."""
    actual = name_of(accessible)
    return actual == name or actual.replace("_", "") == f"{name} {name}"


def children(accessible):
    found = (accessible.getChildAtIndex(index) for index in range(accessible.childCount))
    return (child for child in found if child is not None)


def walk(accessible):
    yield accessible
    for child in children(accessible):
        yield from walk(child)


def outline(accessible, depth=0):
    line = f"{'  ' * depth}{accessible.getRoleName()} {accessible.name!r} {accessible.description!r}\n"
    return line + "".join(outline(child, depth + 1) for child in children(accessible))


class Window:
    """One of a program's windows or dialogs, which has the keyboard's focus when it is made."""

    def __init__(self, accessible):
        self.accessible = accessible
        self.xid = wait_until(self._find_active_xid, f"“{accessible.name}” to get the focus")

    def _find_active_xid(self):
        xid = xdotool("getactivewindow")
        return xid and xdotool("getwindowname", xid) == self.title and is_active(self.accessible) and xid

    @property
    def title(self):
        return self.accessible.name

    def wait_for_focus(self):
        wait_until(lambda: self._find_active_xid() == self.xid, f"“{self.title}” to get the focus back")

    def look_for(self, name, role=None):
        for widget in walk(self.accessible):
            if is_named(widget, name) and has_role(widget, role):
                return widget
        return None

    def find(self, name, role=None):
        # An accessible is false if it has no children, hence the list.
        def look():
            widget = self.look_for(name, role)
            return widget is not None and [widget]

        return wait_until(look, f"{role or 'something'} named “{name}” in “{self.title}”")[0]

    def wait_for_text(self, text):
        wait_until(lambda: any(text in name_of(widget) for widget in walk(self.accessible)), f"the text “{text}”")

    def focused(self):
        """GTK tells of the focus only for widgets that have been looked at, so failing that, look."""
        candidates = itertools.chain(last_focused, walk(self.accessible))
        return next(([widget] for widget in candidates if has_state(widget, pyatspi.STATE_FOCUSED)), [])

    def is_focus_on(self, name):
        """An entry's focus is on the text inside it."""
        return any(is_named(widget, name) or widget.parent.name == name for widget in self.focused())

    def wait_for_focus_on(self, name):
        wait_until(lambda: self.is_focus_on(name), f"the focus to be on “{name}”")

    def tab_to(self, name):
        self.find(name)
        for _ in range(MAX_TAB_STOPS):
            if self.is_focus_on(name):
                return
            before = self.focused()
            press("Tab")
            wait_until(lambda: self.focused() != before, "the focus to move on")
        raise AssertionError(f"The Tab key does not reach “{name}”")

    def bounds(self, widget):
        """On the screen, once it has been laid out and has come to rest."""
        seen = []

        def look():
            box = widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            seen.append((box.x, box.y, box.width, box.height))
            return box.width > 0 and seen[-2:] == [seen[-1]] * 2

        wait_until(look, f"“{widget.name}” to be laid out")
        x, y, width, height = seen[-1]
        left, top = self._origin()
        return left + x, top + y, width, height

    def _origin(self):
        """GTK 4.8 measures from inside the window's border. Later versions subtract the border from that."""
        geometry = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.xid).split())
        inside = self.accessible.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        border = (int(geometry["WIDTH"]) - inside.width) // 2
        return int(geometry["X"]) + border - 2 * inside.x, int(geometry["Y"]) + border - 2 * inside.y

    def middle(self, widget):
        x, y, width, height = self.bounds(widget)
        return x + width // 2, y + height // 2

    def click(self, name, role=None):
        widget = self.find(name, role)
        wait_until(lambda: has_state(widget, pyatspi.STATE_SENSITIVE), f"“{name}” to be enabled")
        click_at(self.middle(widget))

    def fill(self, name, text):
        self.click(name, "text")
        self.wait_for_focus_on(name)
        press("ctrl+a")
        type_text(text)

    def paste(self, text):
        """Replaces the text that has the focus at one go. Typing would race with a file chooser's completion."""
        def look():
            return [widget for widget in self.focused() if has_state(widget, pyatspi.STATE_EDITABLE)]

        wait_until(look, "the focus to be on an entry")[0].queryEditableText().setTextContents(text)
