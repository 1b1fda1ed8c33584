"""Following one row back to its files, and on to its ends."""

from desktop import press, wait_until
from journey import main

ON_PATH = "On the traced path"
TITLES = ("Orders", "Customers", "Join", "Report", "Unmatched")


def open_join(home):
    (home / "orders.csv").write_text("order,customer\n1,bo\n\n2,ada\n3,nobody\n")
    (home / "customers.json").write_text('[\n  {"id": "ada"},\n  {"id": "bo"}\n]\n')
    home.write_pipeline("p.plait.json", [
        {"id": "orders", "label": "Orders", "type": "source", "config": {"path": "orders.csv"}},
        {"id": "customers", "label": "Customers", "type": "source", "config": {"path": "customers.json"}},
        {"id": "join", "label": "Join", "type": "merge", "inputs": {"a": "orders", "b": "customers"},
         "config": {"keys_a": ["customer"], "keys_b": ["id"]}},
        {"id": "report", "label": "Report", "type": "sink", "inputs": {"in": "join"}, "config": {"path": "out.csv"}},
        {"id": "unmatched", "label": "Unmatched", "type": "sink", "inputs": {"in": "join.fail"},
         "config": {"path": "unmatched.csv"}},
    ], orders=[0, 0], customers=[0, 140], join=[300, 50], report=[600, 0], unmatched=[600, 140])
    return home.start("p.plait.json").window("p")


def wait_for_path(window, *titles):
    def lit():
        return {title for title in TITLES if ON_PATH in window.card(title).description}

    wait_until(lambda: lit() == set(titles), f"the path {titles}")


def back_to_file_and_line(home):
    window = open_join(home)
    window.select("Join")
    window.click_first_row()
    press("Down", "Menu", "f")

    window.wait_for_focus_on('Orders, orders.csv, line 4 (record 2), order: 2 · customer: ada')
    window.wait_for_text("customers.json, line 2 (record 1)")
    wait_for_path(window, "Orders", "Customers", "Join")

    window.click("customers.json, line 2 (record 1)")
    window.wait_for_selection("Customers")
    wait_for_path(window, "Orders", "Customers", "Join")

    window.click("orders.csv, line 4 (record 2)")
    window.wait_for_selection("Orders")
    window.wait_for_text("Row 2, order: 2")

    window.click("Close Trace")
    wait_for_path(window)


def on_to_the_reason_by_keyboard(home):
    window = open_join(home)
    window.select("Orders")
    window.click_first_row()
    press("ctrl+End", "ctrl+shift+t")

    window.wait_for_text('No row of B has the key "nobody".')
    window.wait_for_text("Goes to unmatched.csv, as record 1")
    wait_for_path(window, "Orders", "Join", "Unmatched")

    press("Escape")
    wait_for_path(window)
    press("Up", "ctrl+shift+t")
    window.wait_for_text("Goes to out.csv, as record 2")
    wait_for_path(window, "Orders", "Join", "Report")
    assert not (home / "out.csv").exists()

    (home / "orders.csv").write_text("order,customer\n")
    wait_for_path(window)


main(back_to_file_and_line, on_to_the_reason_by_keyboard)
