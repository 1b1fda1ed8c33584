"""Follows docs/tutorial.md."""

import json
import sys
from pathlib import Path

from desktop import press
from journey import main
from pictures import photograph, use_gnomes_font

sys.path.append(str(Path(__file__).resolve().parents[1] / "docs"))
from pages import ROOT, Page  # noqa: E402

FIX = "1 more row matches if letter case is ignored"


def merge_two_files(editor):
    editor.window().click("Merge Two Files…", "push button")
    editor.choose_file("Choose the Main File, or Both", "tutorial/orders.json")
    editor.choose_file("Choose the File to Merge into “orders.json”", "tutorial/customers.csv")

    dialog = editor.dialog("Merge")
    dialog.wait_for_text("22 rows out")
    dialog.click("Near Misses")
    dialog.find("“kowal”, in 1 row, is nearest to “KOWAL”")
    photograph(dialog, "merge-dialog")
    dialog.click("Apply", "push button")

    editor.window()
    press("ctrl+s")
    editor.choose_file("Save Pipeline", "tutorial/sales")
    return editor.window("sales")


def mend_the_join(window):
    window.wait_for_text(FIX)
    window.click("Fail, 3 records")
    window.wait_for_text("Row 1, Input: A")
    window.wait_for_card_to_say("Unmatched", "Ready")
    photograph(window, "editor")

    window.click("Apply Fix", "push button")
    window.find("Fail, 2 records")
    window.click("Success, 23 records")


def trace_a_row(window):
    window.wait_for_text("Row 1, order: 10248")
    window.click_first_row()
    press("ctrl+t")
    window.wait_for_text("orders.json, line 2 (record 1)")
    window.wait_for_text("customers.csv, line 2 (record 1)")
    photograph(window, "trace")
    window.click("Close Trace")


def total_by_country(editor, window):
    window.select("Merge")
    press("slash")
    window.pick("Add a node", "group")
    window.wait_for_focus_on("Group")

    press("Return")
    dialog = editor.dialog("Group")
    dialog.fill("Group by", "country")
    dialog.click("Add to Aggregates")
    dialog.fill("Name 1", "sales")
    dialog.tab_to("Calculation 1")
    press("space", "Home", "Down", "Down", "Return")
    dialog.fill("Value 1", "total")
    dialog.wait_for_text("On the first input record: 1366.40")
    dialog.find("Success, 11 records")
    photograph(dialog, "group-dialog")
    dialog.click("Apply", "push button")
    window.wait_for_focus()


def write_a_workbook(editor, window):
    press("slash")
    window.pick("Add a node", "sink")
    window.wait_for_focus_on("Sink")

    press("Return")
    editor.dialog("Sink").fill("File", "sales.xlsx")
    press("Return")
    window.wait_for_focus()
    press("ctrl+l", "f")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote 3 files")


def the_tutorial(home):
    home.copy_example("orders-with-customers", "tutorial")
    use_gnomes_font(home)
    editor = home.start()

    window = merge_two_files(editor)
    mend_the_join(window)
    trace_a_row(window)
    total_by_country(editor, window)
    write_a_workbook(editor, window)

    saved, _ = editor.save(window, "tutorial/sales.plait.json")
    photograph(window, "run")
    shown = json.loads(Page(ROOT / "docs" / "tutorial.md").shown_file("~/tutorial/sales.plait.json"))
    assert list(saved.values()) == shown["nodes"]
    assert (home / "tutorial/sales.xlsx").exists()


main(the_tutorial)
