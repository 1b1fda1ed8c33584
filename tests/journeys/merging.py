"""From an empty window to a merged file, in each of the ways that there are."""

import csv

from desktop import press, type_text, wait_until
from journey import main


def read_rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def check_merged(path):
    rows = read_rows(path)
    assert len(rows) == 22
    assert (rows[0]["order"], rows[0]["name"], rows[0]["country"]) == ("10248", "Holm & Sønn", "Norway")


def configure(editor, window, title, **settings):
    dialog = editor.open_node(window, title)
    for name, text in settings.items():
        dialog.fill(name, text)
    dialog.click("Apply", "push button")
    window.wait_for_focus()


def by_pointer(home):
    home.copy_example("orders-with-customers")
    editor = home.start()
    window = editor.window()

    window.click("Source", "list item")
    window.wait_for_cards("Source")
    window.drag_from_palette("Source", window.canvas_point(150, 260))
    window.wait_for_selection("Source 2")
    window.drag_from_palette("Merge", window.canvas_point(470, 180))
    window.wait_for_selection("Merge")
    window.wire("Source", "Merge")
    window.wire("Source 2", "Merge", input_row=1)
    window.wait_for_wires("Merge", "Source (Success) to Merge (A)", "Source 2 (Success) to Merge (B)")

    configure(editor, window, "Source", File="orders.json")
    configure(editor, window, "Source 2", File="customers.csv")
    window.wait_for_cards("orders", "customers", "Merge")
    window.wait_for_card_to_say("Merge", "customer_id = id")
    window.select("Merge")
    for tab in ("A, 24 records", "B, 12 records", "Success, 22 records", "Fail, 3 records"):
        window.find(tab)

    window.click("Sink", "list item")
    window.wait_for_wires("Sink", "Merge (Success) to Sink (In)")
    configure(editor, window, "Sink", File="merged.csv")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote “merged.csv”")
    check_merged(home / "merged.csv")

    press("ctrl+s")
    editor.choose_file("Save Pipeline", "job.json")
    editor.window("job")
    press("ctrl+e")
    editor.dialog("Export Pipeline JSON").click("Save As…", "push button")
    editor.choose_file("Save Pipeline JSON", "export.plait.json")
    wait_until((home / "export.plait.json").exists, "the export")

    from_editor = (home / "merged.csv").read_bytes()
    for pipeline in ("job.plait.json", "export.plait.json"):
        (home / "merged.csv").unlink()
        home.run_cli("run", pipeline)
        assert (home / "merged.csv").read_bytes() == from_editor
    assert "layout" not in (home / "export.plait.json").read_text()


def by_merge_two_files(home):
    home.copy_example("orders-with-customers")
    editor = home.start()
    editor.window().click("Merge Two Files…", "push button")
    editor.choose_file("Choose the Main File, or Both", "orders.json")
    editor.choose_file("Choose the File to Merge into “orders.json”", "customers.csv")

    dialog = editor.dialog("Merge")
    dialog.wait_for_text("22 rows out")
    dialog.click("Apply", "push button")

    window = editor.window()
    window.wait_for_card_to_say("Merge", "customer_id = id")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote 2 files")
    assert (home / "orders-merged.json").read_text().count('"order"') == 22
    assert "NORDV" in (home / "orders-unmatched.json").read_text()


def type_settings(editor, window, title, **settings):
    press("Return")
    dialog = editor.dialog(title)
    for name, text in settings.items():
        dialog.tab_to(name)
        type_text(text)
    press("alt+a")
    window.wait_for_focus()


def add_by_keys(window, typed, title):
    press("slash")
    window.pick("Add a node", typed)
    window.wait_for_focus_on(title)


def connect_by_keys(window, title, typed):
    press("c")
    window.pick("Connect to", typed)
    window.wait_for_focus_on(title)


def by_keyboard_alone(home):
    home.copy_example("orders-with-customers")
    editor = home.start()
    window = editor.window()

    window.tab_to("Search nodes")
    type_text("source")
    press("Return")
    window.wait_for_focus_on("Source")
    type_settings(editor, window, "Source", File="orders.json")
    add_by_keys(window, "source", "Source")
    type_settings(editor, window, "Source", File="customers.csv")

    add_by_keys(window, "merge", "Merge")
    connect_by_keys(window, "Merge", "orders success to merge a")
    connect_by_keys(window, "Merge", "customers success to merge b")
    window.wait_for_card_to_say("Merge", "customer_id = id")

    add_by_keys(window, "sink", "Sink")
    type_settings(editor, window, "Sink", File="merged.csv")
    press("ctrl+r")
    window.wait_for_text("The run wrote “merged.csv”")
    check_merged(home / "merged.csv")

    press("ctrl+s")
    editor.choose_file("Save Pipeline", "job")
    editor.window("job")
    press("ctrl+q")
    editor.wait_for_exit()
    home.run_cli("check", "job.plait.json")


main(by_pointer, by_merge_two_files, by_keyboard_alone)
