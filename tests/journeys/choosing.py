"""Choosing by a click in a dialog: a file's header and the columns that are one; and leaving it."""

from desktop import press
from journey import main

FILE = "job.plait.json"


def source(home, name, text):
    (home / f"{name}.csv").write_text(text)
    return {"id": name, "type": "source", "config": {"path": f"{name}.csv"}}


def header_from_the_first_lines(home):
    home.write_pipeline(FILE, [source(home, "data", "name,\nWho,What\nAl,x\nBo,y\n")], data=[0, 0])
    editor = home.start(FILE)
    window = editor.window("job")

    dialog = editor.open_node(window, "data")
    dialog.find("Line 1, Header?")
    dialog.click("Line 3")
    dialog.wait_for_text("1 record out")
    dialog.find("Line 2, Skipped")

    press("Escape")
    editor.dialog("Discard Changes?")
    press("Escape")
    dialog.wait_for_focus()
    dialog.wait_for_focus_on("Line 3, Header")
    press("Up", "Return")
    dialog.wait_for_text("2 records out")
    dialog.click("Apply", "push button")
    window.wait_for_focus()

    dialog = editor.open_node(window, "data")
    dialog.click("Line 4")
    dialog.click("Cancel", "push button")
    editor.dialog("Discard Changes?").click("Discard", "push button")
    window.wait_for_focus()
    assert editor.save(window, FILE)[0]["data"]["config"] == {"path": "data.csv", "header_row": 2}


def join_then_stack(home):
    orders = source(home, "orders", "Order,Customer,Amount\nA1,K17,5\nA2,K52,6\nA3,K17,7\n")
    others = source(home, "others", "customer,Town,Sum\nK17,Oslo,80\nK52,Jena,90\n")
    merge = {"id": "both", "type": "merge", "inputs": {"a": "orders"}}
    home.write_pipeline(FILE, [orders, others, merge], orders=[0, 0], others=[0, 150], both=[320, 0])
    editor = home.start(FILE)
    window = editor.window("job")

    window.wire("others", "both", input_row=1)
    window.wait_for_text("Joined on “Customer” = “customer”")
    dialog = editor.open_node(window, "both")
    dialog.wait_for_text("3 rows out")
    dialog.wait_for_text("Row 1, customer: K17")

    dialog.click("Stack rows")
    dialog.click("Make One", "push button")
    dialog.wait_for_focus_on("Line up “Customer”")
    dialog.tab_to("Line up “Sum”")
    press("space")
    dialog.wait_for_focus_on("Order")
    press("Escape")
    dialog.wait_for_focus_on("Line up “Sum”")
    press("space")
    dialog.wait_for_focus_on("Order")
    press("Down", "Return")
    dialog.wait_for_text("In every input: 2 of 4")
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    settings = editor.save(window, FILE)[0]["both"]["config"]
    assert settings["same_columns"] == [["Customer", "customer"], ["Amount", "Sum"]]


def result_follows_the_step(home):
    names = [f"column{number}" for number in range(40)]
    wide = source(home, "wide", ",".join(names) + "\n" + ",".join("x" * 40) + "\n")
    steps = [{"op": "set", "field": "New", "value": "7"}]
    change = {"id": "change", "type": "transform", "inputs": {"in": "wide"}, "config": {"steps": steps}}
    home.write_pipeline(FILE, [wide, change], wide=[0, 0], change=[320, 0])
    editor = home.start(FILE)

    dialog = editor.open_node(editor.window("job"), "change")
    dialog.wait_for_text("Row 1, New: 7")
    dialog.fill("Field 1", "column20")
    dialog.wait_for_text("Row 1, column20: 7")


main(header_from_the_first_lines, join_then_stack, result_follows_the_step)
