"""Next month's files and values, nodes by other names, and pasted cells."""

from desktop import click_at, press, type_text
from journey import main
from other_programs import drop_files, stand_in

JOB = "job.plait.json"
SALES = [
    {"id": "may", "type": "source", "config": {"path": "may.csv", "columns": [{"name": "amount", "kind": "number"}]}},
    {"id": "big", "type": "filter", "inputs": {"in": "may"}, "config": {"where": "amount > 5"}},
    {"id": "out", "type": "sink", "inputs": {"in": "big"}, "config": {"path": "out.csv"}},
]


def replace_a_file(home):
    (home / "may.csv").write_text("region,amount\nNorth,10.50\nSouth,4.25\n")
    (home / "june.csv").write_text("region,amount\nWest,7.00\n")
    (home / "july.csv").write_text("Area <&>,Net_amount,tax\nNorth,8.10,1\nSouth,2.00,0\n")
    home.write_pipeline(JOB, SALES, may=[0, 0], big=[300, 0], out=[600, 0])
    editor = home.start(JOB)
    window = editor.window("job")

    click_at(window.header("may"), button=3)
    window.find("Replace File…", "menu item")
    press("l")
    editor.choose_file("Choose a File to Read", "june.csv")
    window.wait_for_cards("june", "big", "out")
    window.wait_for_text("Now reads “june.csv”")

    with drop_files(window, [home / "july.csv"], window.header("june")):
        dialog = editor.dialog("Match Columns")

    dialog.wait_for_text("Used by “big”")
    dialog.wait_for_text("8.10 · 2.00")
    dialog.wait_for_focus_on("Replace File")
    press("Return")
    window.wait_for_cards("july", "Old Names", "big", "out")
    window.wait_for_focus()
    press("ctrl+r")
    window.wait_for_text("The run wrote “out.csv”")
    assert (home / "out.csv").read_text() == "region,amount,tax\nNorth,8.10,1\n"

    press("ctrl+z")
    window.wait_for_cards("june", "big", "out")
    window.wait_for_text("This log is of an earlier state")


def run_with_other_values(home):
    (home / "sales-05.csv").write_text("a\nmay\n")
    (home / "sales-06.csv").write_text("A 2\njune\n")
    (home / "report-06.csv").write_text("precious\n")
    (home / JOB).write_text("""{"plait": 1, "params": {"month": "05"}, "nodes": [
        {"id": "sales", "type": "source", "config": {"path": "sales-${month}.csv", "last_row": 9}},
        {"id": "report", "type": "sink", "inputs": {"in": "sales"}, "config": {"path": "report-${month}.csv"}}]}""")
    editor = home.start(JOB)
    window = editor.window("job")
    window.card("sales")

    press("ctrl+alt+r")
    dialog = editor.dialog("Run With")
    dialog.find("report-05.csv, New file")
    dialog.fill("month", "07")
    dialog.wait_for_text("There is no file “sales-07.csv”.")
    dialog.fill("month", "06")
    dialog.find("report-06.csv, Exists, and will be replaced")
    press("Return")

    matches = editor.dialog("Match Columns")
    matches.wait_for_text("These matches are for this run.")
    matches.wait_for_focus_on("Run")
    press("Return")

    question = editor.dialog("Replace This File?")
    assert (home / "report-06.csv").read_text() == "precious\n"
    question.click("Replace and Run", "push button")
    window.wait_for_text("The run wrote “report-06.csv”")
    window.wait_for_text("month: “06”, for this run only")
    window.wait_for_text("sales: changed to suit its file: Last row")
    window.wait_for_text("sales: the column “A 2” is read as “a”")
    window.wait_for_cards("sales", "report")
    assert (home / "report-06.csv").read_text() == "a\njune\n"
    assert window.title == "job" and not (home / "report-05.csv").exists()


def paste_cells_and_look_up(home):
    home.write_pipeline(JOB, [{"id": "orders", "type": "source", "config": {"text": "[]"}}], orders=[0, 0])
    editor = home.start(JOB)
    window = editor.window("job")
    window.select("orders")

    with stand_in("spreadsheet.py", "code\tprice\r\n007\t1.50\r\n010\t22.00\r\n") as spreadsheet:
        spreadsheet.stdout.readline()
        press("ctrl+v")
        window.wait_for_text("Proposed a kind for 1 column")

    window.click("Search nodes")
    type_text("teapot")
    window.wait_for_text("Nothing found for “teapot”")
    press("ctrl+a")
    type_text("append")
    window.click("Stack Rows", "list item")
    window.wait_for_card_to_say("Merge", "Stack rows")
    press("ctrl+z")
    window.wait_for_cards("orders", "Pasted Cells")

    press("ctrl+a", "slash")
    window.pick("Add a node", "VLOOKUP")
    window.wait_for_wires("Merge", "orders (Success) to Merge (A)", "Pasted Cells (Success) to Merge (B)")
    nodes, _ = editor.save(window, JOB)
    assert nodes["merge"]["config"]["method"] == "left_join"
    assert nodes["pasted"]["config"]["columns"] == [{"name": "price", "kind": "number"}]


main(replace_a_file, run_with_other_values, paste_cells_and_look_up)
