"""A join says why its rows miss, is mended in a click, and shows where a mended row came from."""

from desktop import press
from journey import main

ORDERS = ("order,customer,total\n1,HOLMS,440.00\n2,holms,12.50\n3,adeye,1863.40\n4,RIOVE\u00a0,654.06\n"
          "5,KOWLA,3597.90\n6,,7.00\n7,ADEYE,51.30\n8,ZZTOP,99.00\n")
CUSTOMERS = "id,name\nHOLMS,Holm & Sønn\nADEYE,Adeyemi Foods\nRIOVE,Rio Verde Ltda\nKOWAL,Kowalska\n"
BEST_FIX = "3 more rows match if surrounding spaces are ignored and letter case is ignored"


def open_join(home, orders=ORDERS, customers=CUSTOMERS, **settings):
    (home / "orders.csv").write_text(orders)
    (home / "customers.csv").write_text(customers)
    home.write_pipeline("job.plait.json", [
        {"id": "orders", "type": "source", "config": {"path": "orders.csv"}},
        {"id": "customers", "type": "source", "config": {"path": "customers.csv"}},
        {"id": "join", "type": "merge", "inputs": {"a": "orders", "b": "customers"}, "config": settings},
    ], orders=[0, 0], customers=[0, 140], join=[320, 60])
    editor = home.start("job.plait.json")
    return editor, editor.window("job")


def from_the_banner(home):
    editor, window = open_join(home, keys_a=["customer"], keys_b=["id"])
    window.select("join")
    window.find("Success, 2 records")
    window.wait_for_text(BEST_FIX)
    window.wait_for_text("“holms” in A, “HOLMS” in B. The result would have 5 rows.")

    window.click("Apply Fix", "push button")
    window.find("Success, 5 records")
    assert editor.save(window, "job.plait.json")[0]["join"]["config"]["key_rules"] == ["trim", "ignore_case"]

    press("ctrl+z")
    window.find("Success, 2 records")
    window.wait_for_text(BEST_FIX)
    press("ctrl+shift+z")
    window.find("Success, 5 records")

    window.click_first_row()
    press("Down")
    window.wait_for_text("Row 2, order: 2")
    press("ctrl+t")
    window.wait_for_text("orders.csv, line 3 (record 2)")
    window.wait_for_text("customers.csv, line 2 (record 1)")


def in_the_dialog(home):
    editor, window = open_join(home, keys_a=["customer"], keys_b=["id"])
    dialog = editor.open_node(window, "join")
    dialog.find("Input A · orders: 2 matched, 5 unmatched, 1 blank key")

    dialog.click("5 unmatched rows of A", "push button")
    dialog.find("Show All Rows")
    dialog.click("Near Misses")
    dialog.find("“RIOVE⟨NBSP⟩”, in 1 row, is nearest to “RIOVE”")
    dialog.find("“KOWLA”, in 1 row, is nearest to “KOWAL”")

    dialog.click("Apply Fix", "push button")
    dialog.wait_for_text("5 rows out")
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    window.find("Success, 5 records")


def with_dates_in_doubt(home):
    """The fix is to the source, from the banner and from the dialog."""
    editor, window = open_join(home, "day,total\n03/04/2026,5\n05/04/2026,7\n",
                               "day,rate\n2026-04-03,1.1\n2026-04-05,1.2\n", keys_a=["day"])
    fix = "2 more rows match if “day” in A is read with the day first"
    window.select("join")
    window.wait_for_text(fix)
    window.click("Apply Fix", "push button")
    window.find("Success, 2 records")
    press("ctrl+z")
    window.wait_for_text(fix)

    dialog = editor.open_node(window, "join")
    dialog.wait_for_text(fix)
    dialog.click("Apply Fix", "push button")
    dialog.wait_for_text("2 rows out")
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    window.find("Success, 2 records")
    assert editor.save(window, "job.plait.json")[0]["orders"]["config"]["columns"] == [
        {"name": "day", "kind": "date", "format": "%d/%m/%Y"}]
    press("ctrl+z")
    window.wait_for_text(fix)


def with_suggested_keys(home):
    editor, window = open_join(home)
    window.wait_for_card_to_say("join", "“Input A key” is missing. Choose a field.")
    dialog = editor.open_node(window, "join")
    dialog.find("Match on customer = id: 2 of 8 rows match, or 5 with key rules")
    dialog.click("Match on customer = id: 2 of 8 rows match, or 5 with key rules")
    dialog.wait_for_text("2 rows out")

    dialog.fill("Input A key", "order")
    dialog.wait_for_text("0 rows out")
    press("alt+Down")
    dialog.wait_for_focus_on("Search fields")
    press("Tab", "Return")
    dialog.wait_for_text("2 rows out")


def that_explodes(home):
    rows = "k\n" + "x\n" * 3000
    editor, window = open_join(home, rows, rows, keys_a=["k"])
    window.select("join")
    window.wait_for_text("This join would turn 6000 rows into 9000000")
    window.wait_for_text("Forecast: 9000000 rows out, many to many.")

    window.click("Run", "push button")
    editor.dialog("Run a Join That Explodes?").click("Cancel", "push button")
    window.wait_for_focus()
    dialog = editor.open_node(window, "join")
    dialog.wait_for_text("The key “x” is in 3000 of A’s rows and 3000 of B’s")


main(from_the_banner, in_the_dialog, with_dates_in_doubt, with_suggested_keys, that_explodes)
