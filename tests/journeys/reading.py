"""A source's dialog offers what is in its file, and shows the records as its settings change."""

from desktop import press
from journey import main

FILE = "job.plait.json"


def open_source(home, path):
    home.write_pipeline(FILE, [{"id": "data", "type": "source", "config": {"path": path}}], data=[0, 0])
    editor = home.start(FILE)
    return editor.open_node(editor.window("job"), "data")


def pick(dialog, setting, first, steps_down):
    dialog.click(f"Pick {setting}")
    dialog.wait_for_focus_on(first)
    press(*["Down"] * steps_down, "Return")


def array_in_a_document(home):
    home.copy_example("enrich-from-workbook")
    dialog = open_source(home, "tickets.json")
    dialog.wait_for_text("1 record out")
    dialog.wait_for_text("“data.tickets”, “data.queues”")
    pick(dialog, "Records at", "data.tickets", 0)
    dialog.wait_for_text("4 records out")


def sheet_of_a_workbook(home):
    home.copy_example("enrich-from-workbook")
    dialog = open_source(home, "accounts.xlsx")
    dialog.wait_for_text("Found in the data: “Notes”, “Accounts”")
    pick(dialog, "Sheet", "Notes", 1)
    dialog.wait_for_text("3 records out")


def common_encoding(home):
    (home / "people.csv").write_bytes("name;city\nZoë;Zürich\n".encode("cp1252"))
    dialog = open_source(home, "people.csv")
    dialog.wait_for_text("not UTF-8 text")
    dialog.tab_to("More Settings")
    press("space")
    dialog.tab_to("Encoding")
    press("alt+Down")
    dialog.wait_for_focus_on("Unicode (UTF-8)")
    press("Down", "Down", "Return")
    dialog.wait_for_text("1 record out")


main(array_in_a_document, sheet_of_a_workbook, common_encoding)
