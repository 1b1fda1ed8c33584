"""The table in the preview as a journey sees it. Only the cell at its cursor has a name, so this walks there."""

import pyatspi

from desktop import children, has_state, press, wait_until, xdotool

WIDEST_GUTTER = 80
MAX_MENU_ITEMS = 20


class Table:
    def __init__(self, window):
        self.window = window
        self.grid = window.find("Records")
        self.cursor = next(children(self.grid))

    def wait_for_cursor(self, start):
        """The table takes the focus when it shows the result of an action."""
        def is_there():
            return self.cursor.name.startswith(start) and has_state(self.cursor, pyatspi.STATE_FOCUSED)

        wait_until(is_there, f"the cursor to be on “{start}”")

    def _get_column(self):
        return self.cursor.name.partition("“")[2].partition("”")[0]

    def point(self, name, across=0.3):
        """On the heading of that column, which it selects."""
        if not has_state(self.cursor, pyatspi.STATE_FOCUSED):
            self.window.click_first_row()
            self.wait_for_cursor("Row 1")
        if self.cursor.name.startswith("Row"):
            press("ctrl+space")
            self.wait_for_cursor("Column “")

        press("Home")
        left = self.window.bounds(self.grid)[0] + WIDEST_GUTTER
        wait_until(lambda: self.window.bounds(self.cursor)[0] < left, "the first heading")
        while (before := self._get_column()) != name:
            press("Right")
            wait_until(lambda: self._get_column() != before, f"a column “{name}”")

        x, y, width, height = self.window.bounds(self.cursor)
        return x + int(width * across), y + height // 2

    def select(self, *names):
        points = [self.point(name) for name in reversed(names)]
        for name, point in zip(names[1:], reversed(points[:-1])):
            xdotool("keydown", "ctrl", "mousemove", *point, "click", 1, "keyup", "ctrl")
            self.wait_for_cursor(f"Column “{name}”")

    def choose(self, *labels):
        """Goes through a menu that is opening. An item that came up under the pointer would take the focus."""
        xdotool("mousemove", 0, 0)
        for label in labels:
            self.window.find(label, "menu item")
            for _ in range(MAX_MENU_ITEMS):
                if self.window.is_focus_on(label):
                    break
                before = self.window.focused()
                press("Down")
                wait_until(lambda: self.window.focused() != before, "the focus to move on")
            assert self.window.is_focus_on(label), f"The menu does not offer “{label}”"
            press("Return")

    def act(self, names, *labels):
        self.select(*names)
        xdotool("mousemove", 0, 0)
        press("Menu")
        self.choose(*labels)
