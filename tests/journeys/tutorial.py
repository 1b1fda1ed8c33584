"""Follows docs/tutorial.md."""

import json
import sys
from pathlib import Path

from desktop import click_at, press, type_text
from journey import main
from pictures import photograph, use_gnomes_font
from table import Table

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
    photograph(window, "fix")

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


def total_by_country(window):
    table = Table(window)
    click_at(table.point("name", across=0.93))
    window.tab_to("Adeyemi Foods, 3")
    press("space")
    window.wait_for_text("Keeps 20 of 23 rows")
    photograph(window, "editor")
    press("Escape")
    table.wait_for_cursor("Column “name”")
    table.select("total")
    window.wait_for_text("Sum of total: 33079.46")

    click_at(table.point("country"), button=3)
    table.choose("Group By…")
    window.tab_to("order")
    press("Down", "space")
    photograph(window, "group")
    press("Return")
    window.find("Success, 11 records")

    table.act(["total"], "Sort Descending")
    window.wait_for_selection("Sort")
    table.wait_for_cursor("Column “total”, number. 11 filled")


def chart_the_totals(window):
    window.click("Chart", "push button")
    window.find("Bar chart: Sum of total by country (11 rows)", "list")
    window.select("Sort")
    press("ctrl+l", "f")
    photograph(window, "chart")
    window.click("Table", "push button")


def write_a_workbook(window):
    window.click("Write to a File…", "push button")
    window.wait_for_focus_on("Sheet")
    type_text("Countries")
    press("Return")
    window.card("Countries")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote 3 files")


def the_tutorial(home):
    home.copy_example("orders-with-customers", "tutorial")
    use_gnomes_font(home)
    editor = home.start()

    window = merge_two_files(editor)
    mend_the_join(window)
    trace_a_row(window)
    total_by_country(window)
    chart_the_totals(window)
    write_a_workbook(window)

    saved, _ = editor.save(window, "tutorial/sales.plait.json")
    shown = json.loads(Page(ROOT / "docs" / "tutorial.md").shown_file("~/tutorial/sales.plait.json"))
    assert list(saved.values()) == shown["nodes"]
    assert (home / "tutorial/result.xlsx").exists()


main(the_tutorial)
