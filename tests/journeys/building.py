"""Conditions, lists of fields, steps and a calculated column, all made without typing a formula."""

import pyatspi

from desktop import click_at, drag, press, type_text, wait_until, xdotool
from journey import main

FILE = "job.plait.json"
SALES = """shop,price,qty,sold,e-mail
Oslo,2.50,4,2026-01-31,a@example.org
O'Hare,12,1,2026-02-01,
,9,2,2025-12-24,c@example.org
Lagos,100,3,2026-03-05,d@example.org
"""


def open_node(home, kind, config):
    (home / "sales.csv").write_text(SALES)
    nodes = [{"id": "sales", "type": "source", "config": {"path": "sales.csv"}},
             {"id": "node", "type": kind, "inputs": {"in": "sales"}, "config": config}]
    home.write_pipeline(FILE, nodes, sales=[0, 0], node=[260, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    return editor, window, editor.open_node(window, "node")


def apply_and_save(editor, window, dialog):
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    return editor.save(window, FILE)[0]["node"]["config"]


def find_in_popover(dialog, name, role):
    """Its middle. GTK 4.8 does not say where a popover is, so that is taken from its window."""
    def look():
        widget = popover = dialog.look_for(name, role)
        while popover is not None and popover.name != "PlaitListPopover":
            popover = popover.parent
        if popover is None:
            return None
        inner, outer = (part.queryComponent().getExtents(pyatspi.WINDOW_COORDS) for part in (widget, popover))
        for xid in xdotool("search", "--onlyvisible", "--pid", dialog.accessible.get_process_id()).split():
            place = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", xid).split())
            if inner.width > 0 and abs(int(place.get("WIDTH", 0)) - outer.width) < 40:
                return (int(place["X"]) + inner.x - outer.x + inner.width // 2,
                        int(place["Y"]) + inner.y - outer.y + inner.height // 2)
        return None

    return wait_until(look, f"“{name}” in a popover")


def pick(dialog, name, role="list item"):
    click_at(find_in_popover(dialog, name, role))


def choose_comparison(dialog, row, place):
    dialog.tab_to(f"Condition, comparison {row}")
    press("space", "Home", *["Down"] * place, "Return")


def wait_for_line(dialog, number, line):
    wait_until(lambda: dialog.look_for(f"Item {number}").description == line, f"item {number} to say “{line}”")


def build_a_condition(home):
    editor, window, dialog = open_node(home, "filter", {})

    dialog.click("Pick Condition, field 1", "push button")
    pick(dialog, "shop")
    choose_comparison(dialog, 1, 2)
    dialog.click("Condition, values 1", "push button")
    pick(dialog, "O'Hare", "check box")
    pick(dialog, "(Blank)", "check box")
    dialog.find("Success, 2 records")
    press("Escape")

    dialog.click("Add to Condition")
    dialog.wait_for_focus_on("Condition, field 2")
    type_text("price")
    choose_comparison(dialog, 2, 4)
    dialog.tab_to("Condition, value 2")
    press("alt+Down")
    dialog.find("100", "list item")
    type_text("9")
    press("Return")
    dialog.find("Success, 1 record")

    dialog.click("Edit as Text")
    dialog.wait_for_focus_on("Condition")
    type_text(" and qty < 3")
    dialog.click("Edit as Rows")
    dialog.click("Condition, remove row 2")
    dialog.find("Success, 2 records")
    assert apply_and_save(editor, window, dialog) == {"where": "(is_blank(shop) or shop in ('O''Hare')) and qty < 3"}


def arrange_steps_and_fields(home):
    steps = [{"op": "keep", "fields": ["sold"]}, {"op": "set", "field": "total"}]
    editor, window, dialog = open_node(home, "transform", {"steps": steps})

    dialog.find("In, 4 records")
    dialog.click("Item 2")
    drag(dialog.middle(dialog.find("Item 2")), dialog.middle(dialog.find("Item 1")))
    wait_for_line(dialog, 2, "Keep sold")
    dialog.click("Item 1")
    dialog.click("Insert…", "push button")
    pick(dialog, "price")
    pick(dialog, "Times", "push button")
    pick(dialog, "qty")
    dialog.wait_for_text("On the first input record: 10.00")
    press("Escape")
    dialog.wait_for_focus_on("Value 1")

    press("ctrl+d")
    dialog.wait_for_focus_on("Action 2")
    dialog.fill("Field 2", "later")
    dialog.tab_to("Value 2")
    press("ctrl+a", "BackSpace")
    dialog.click("Insert…", "push button")
    dialog.wait_for_focus_on("Search fields and functions")
    type_text("year")
    press("Return")
    pick(dialog, "sold")
    pick(dialog, "Plus", "push button")
    type_text("total")
    press("Return", "Return")
    dialog.wait_for_text("On the first record, after the steps above: 2036.00")

    dialog.click("Item 2")
    dialog.click("Item 3")
    dialog.click("Pick Fields 3", "push button")
    dialog.wait_for_focus_on("Search fields")
    type_text("tot")
    press("Return")
    pick(dialog, "shop", "check box")
    drag(find_in_popover(dialog, "shop", "check box"), find_in_popover(dialog, "sold", "check box"))
    wait_for_line(dialog, 3, "Keep shop, sold, total")
    dialog.wait_for_focus_on("shop")
    press("alt+Down")
    wait_for_line(dialog, 3, "Keep sold, shop, total")
    press("Tab")
    dialog.wait_for_focus_on("Tick All")
    press("Escape")

    dialog.click("Item 3")
    press("alt+Up")
    wait_for_line(dialog, 3, "Set later to year(sold) + total")
    assert apply_and_save(editor, window, dialog)["steps"] == [
        {"op": "set", "field": "total", "value": "price * qty"},
        {"op": "keep", "fields": ["sold", "shop", "total"]},
        {"op": "set", "field": "later", "value": "year(sold) + total"}]


main(build_a_condition, arrange_steps_and_fields)
