"""The table in the preview as a journey sees it. Only the cell at its cursor has a name, so this walks there."""

from desktop import children, click_at, has_state, press, wait_until, walk, xdotool
import pyatspi

HEADING_MIDDLE = 16
FIRST_COLUMN = 60


class Table:
    def __init__(self, window):
        self.window = window

    def _grid(self):
        return self.window.find("Records")

    def cursor(self):
        return next(children(self._grid()))

    def wait_for_cursor(self, start):
        """The table takes the focus when it shows the result of an action."""
        def is_there():
            return self.cursor().name.startswith(start) and has_state(self.cursor(), pyatspi.STATE_FOCUSED)

        wait_until(is_there, f"the cursor to be on “{start}”")

    def headings(self):
        """The middle of each, by its column's name. It leaves the last one selected."""
        x, y, _, _ = self.window.bounds(self._grid())
        click_at((x + FIRST_COLUMN, y + HEADING_MIDDLE))
        self.wait_for_cursor("Column “")
        press("End")
        last = self._read_heading()
        press("Home")
        found = dict([self._read_heading()])
        while last[0] not in found:
            press("Right")
            found.update([wait_until(lambda: (seen := self._read_heading())[0] not in found and seen, "the next one")])
        return found

    def _read_heading(self):
        bounds = self.window.bounds(self.cursor())
        return self.cursor().name.split("“", 1)[1].split("”")[0], bounds

    def point(self, name, across=0.3):
        x, y, width, height = self.headings()[name]
        return x + int(width * across), y + height // 2

    def select(self, *names):
        headings = self.headings()
        for number, name in enumerate(names):
            x, y, _, _ = headings[name]
            xdotool("keydown" if number > 0 else "keyup", "ctrl")
            click_at((x + 12, y + HEADING_MIDDLE))
            xdotool("keyup", "ctrl")
            self.wait_for_cursor(f"Column “{name}”")

    def choose(self, *labels):
        """Goes through a menu that is opening."""
        for label in labels:
            self.window.find(label, "menu item")
            for _ in range(len([item for item in walk(self.window.accessible) if item.getRoleName() == "menu item"])):
                before = self.window.focused()
                if self.window.is_focus_on(label):
                    break
                press("Down")
                wait_until(lambda: self.window.focused() != before, "the focus to move on")
            assert self.window.is_focus_on(label), f"The menu does not offer “{label}”"
            press("Return")

    def act(self, names, *labels):
        self.select(*names)
        press("Menu")
        self.choose(*labels)
