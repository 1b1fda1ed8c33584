"""A cross-tab, a running total and a sort, set up in their dialogs."""

from desktop import press, type_text
from journey import main

FILE = "job.plait.json"


def add_node(home, name):
    """Adds it from the palette, after a table of sales, and opens its dialog."""
    (home / "sales.csv").write_text("shop,month,amount\nOslo,02,2.50\nÅrhus,01,1.25\nOslo,02,4\n")
    home.write_pipeline(FILE, [{"id": "sales", "type": "source", "config": {"path": "sales.csv"}}], sales=[0, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    window.select("sales")
    window.click(name, "list item")
    window.wait_for_wires(name, f"sales (Success) to {name} (In)")
    window.find("In, 3 records")
    window.click("Open Settings", "push button")
    return editor, window, editor.dialog(name)


def apply_and_save(editor, window, dialog, node):
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    return editor.save(window, FILE)[0][node]["config"]


def make_a_cross_tab(home):
    editor, window, dialog = add_node(home, "Pivot")

    dialog.fill("Rows", "shop")
    dialog.fill("Columns", "month")
    dialog.tab_to("Value")
    type_text("amount")
    dialog.wait_for_text("More than one record belongs in the column “02” of the row “Oslo”")
    dialog.click("Add Them Up", "push button")
    dialog.wait_for_text("2 records out")
    config = apply_and_save(editor, window, dialog, "pivot")
    assert config == {"by": ["shop"], "names_from": "month", "value": "amount", "op": "sum"}, config


def add_a_running_total(home):
    editor, window, dialog = add_node(home, "Window")

    dialog.click("Add to Calculations")
    dialog.wait_for_focus_on("Calculation 1")
    press("space")
    dialog.wait_for_text("Fill down")
    press(*["Down"] * 7, "Return")
    dialog.tab_to("Name 1")
    type_text("total\tamount")
    dialog.wait_for_text("3 records out")
    config = apply_and_save(editor, window, dialog, "window")
    assert config == {"calculations": [{"name": "total", "op": "sum", "value": "amount"}]}, config
    window.wait_for_card_to_say("Window", "Sum: total")


def sort_alphabetically(home):
    editor, window, dialog = add_node(home, "Sort")

    dialog.click("Add to Sort by")
    dialog.wait_for_focus_on("Field 1")
    type_text("shop")
    dialog.wait_for_text("3 records out")
    config = apply_and_save(editor, window, dialog, "sort")
    assert config == {"by": [{"field": "shop", "alphabetical": True}]}, config


def search_in_another_tools_words(home):
    window = home.start().window()

    window.click("Search nodes")
    type_text("custom column")
    press("Return")
    window.wait_for_cards("Transform")


main(make_a_cross_tab, add_a_running_total, sort_alphabetically, search_in_another_tools_words)
