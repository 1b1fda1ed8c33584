"""Work without a pointer or a screen: where the focus goes, and what each control is called."""

import re

from desktop import name_of, press, wait_until, walk
from journey import main

FILE = "job.plait.json"
CONTROLS = {"check box", "combo box", "list", "list box", "list item", "menu item", "page tab", "page tab list",
            "push button", "radio button", "spin button", "switch", "toggle button"}

# GTK 4.8 names a widget after its class if it has no other name.
CLASS_NAME = re.compile(r"(Gtk|Adw|Plait)[A-Z]\w+")


def start(home):
    (home / "sales.csv").write_text("Sales in May\n\nshop,amount\n Oslo,2.50\nÅrhus,1.25\nOslo,4\n")
    home.write_pipeline(FILE, [
        {"id": "out", "type": "sink", "inputs": {"in": "dear"}, "config": {"path": "out.csv"}},
        {"id": "sales", "type": "source", "config": {"path": "sales.csv"}},
        {"id": "dear", "type": "filter", "inputs": {"in": "clean"}, "config": {"where": "amount > 2"}},
        {"id": "clean", "type": "transform", "inputs": {"in": "sales"},
         "config": {"steps": [{"op": "trim", "fields": ["shop"]}]}},
    ], sales=[0, 0], clean=[240, 0], dear=[480, 0], out=[720, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    window.select("sales")
    window.find("Success, 3 records")
    return editor, window


def list_nameless(window):
    def lacks_name(widget):
        return not name_of(widget).strip() or CLASS_NAME.fullmatch(name_of(widget))

    return [f"{widget.getRoleName()} “{widget.name}” in “{widget.parent.name}” in “{widget.parent.parent.name}”"
            for widget in walk(window.accessible) if widget.getRoleName() in CONTROLS and lacks_name(widget)]


def check_names(window):
    try:
        wait_until(lambda: not list_nameless(window), "every control to have a name")
    except AssertionError as error:
        raise AssertionError(list_nameless(window)) from error


def name_every_control(home):
    editor, window = start(home)
    window.click("Details and Profile", "push button")
    window.find("Close Details")
    check_names(window)

    window.select("dear")
    press("c")
    window.wait_for_focus_on("Connect to")
    check_names(window)
    press("Escape")
    window.wait_for_focus_on("dear")
    press("ctrl+r")
    window.wait_for_text("out.csv")
    window.click("Run Log")
    window.find("Report of the last run")
    check_names(window)

    for title in ("sales", "dear", "out", "clean"):
        dialog = editor.open_node(window, title)
        dialog.find("Label on the canvas")
        check_names(dialog)
        if title != "clean":
            press("Escape")
            window.wait_for_focus()

    dialog.click("Action 1", "combo box")
    dialog.find("Replace values", "list item")
    check_names(dialog)
    press("Escape")

    dialog.click("Add to Steps")
    dialog.find("Flatten an object", "menu item")
    check_names(dialog)
    press("Down", "Return")
    dialog.wait_for_focus_on("Action 2")
    dialog.find("Letter case 2")


def keep_the_focus(home):
    editor, window = start(home)
    for title in ("clean", "dear", "out", "sales", "clean"):
        press("Page_Down")
        window.wait_for_selection(title)

    window.wait_for_text("Row 1")
    press("F6")
    window.wait_for_focus_on("Records")
    press("Return")
    window.tab_to("Close Details")
    press("space")
    window.wait_for_focus_on("Records")

    press("shift+F6")
    window.wait_for_focus_on("clean")
    press("slash")
    window.pick("Add a node", "duplic")
    window.wait_for_selection("Remove Duplicates")
    window.wait_for_text("Row 1")
    press("F6")
    window.wait_for_focus_on("Records")
    press("ctrl+z")
    window.wait_for_selection("clean")
    window.wait_for_focus_on("Records")

    press("ctrl+r")
    wait_until((home / "out.csv").exists, "the run to write its file")
    window.find("Run", "push button")
    wait_until(lambda: any(widget.getRoleName() == "list item" or widget.parent.name == "Records"
                           for widget in window.focused()), "the focus to be in the table or the log")


main(name_every_control, keep_the_focus)
