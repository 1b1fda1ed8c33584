"""Changes a pipeline from the headings and the cells of its table."""

from desktop import click_at, drag, press, type_text
from journey import main
from table import Table

FILE = "job.plait.json"
STOCK = """item,site,count,bought
bolt,Oslo,120,03/04/2026
nut,Bergen,n/a,04/04/2026
"washer, large",Oslo,30,05/04/2026
screw,,7,06/04/2026
rivet,Bodø,55,07/04/2026
"""


def open_stock(home):
    (home / "stock.csv").write_text(STOCK)
    home.write_pipeline(FILE, [{"id": "stock", "type": "source", "config": {"path": "stock.csv"}},
                               {"id": "out", "type": "sink", "inputs": {"in": "stock"}, "config": {"path": "out.csv"}}],
                        stock=[0, 0], out=[320, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    window.select("stock")
    window.wait_for_text("Row 1, item: bolt")
    return editor, window, Table(window)


def run_and_read(home, editor, window):
    editor.save(window, FILE)
    home.run_cli("run", FILE)
    return (home / "out.csv").read_text()


def with_the_pointer(home):
    editor, window, table = open_stock(home)

    table.select("count", "item")
    window.wait_for_text("2 columns")
    click_at(table.point("count"))
    window.wait_for_text("Sum of count: 212")
    window.wait_for_text("4 filled, 1 not a number")

    drag(table.point("count"), table.point("item", across=0.1))
    window.wait_for_wires("Transform", "stock (Success) to Transform (In)", "Transform (Success) to out (In)")
    table.wait_for_cursor("Column “count”, text. 4 filled")

    click_at(table.point("site"), times=2)
    window.wait_for_focus_on("New name")
    type_text("town")
    press("Return")
    table.wait_for_cursor("Column “town”")

    click_at(table.point("town", across=0.93))
    window.wait_for_text("Keeps 5 of 5 rows")
    window.tab_to("blank, 1")
    press("Down", "space")
    window.wait_for_text("Keeps 4 of 5 rows")
    press("Return")
    window.find("Otherwise, 1 record")
    table.wait_for_cursor("Column “town”")

    x, y = table.point("town")
    click_at((x, y + 3 * 28), button=3)
    table.choose("Leave Out Rows Like This")
    window.find("Success, 3 records")

    assert run_and_read(home, editor, window) == (
        'count,item,town,bought\n120,bolt,Oslo,03/04/2026\n30,"washer, large",Oslo,05/04/2026\n'
        "55,rivet,Bodø,07/04/2026\n")


def with_the_keys(home):
    editor, window, table = open_stock(home)
    window.click_first_row()

    press("Up", "Return")
    table.choose("Add Column", "Split Text…")
    window.wait_for_text("Comma and space")
    press("ctrl+Return")
    table.wait_for_cursor("Column “item 1”")
    press("Home")
    table.wait_for_cursor("Column “item”")
    press("Delete")
    table.wait_for_cursor("Column “item 1”")

    press("End", "Return")
    table.choose("Change Kind", "Date")
    window.wait_for_text("What does “03/04/2026” mean?")
    window.wait_for_focus_on("3 April 2026")
    press("space", "Return")
    table.wait_for_cursor("Column “bought”, date")

    press("Left", "Return")
    table.choose("Change Kind", "Number")
    window.wait_for_focus_on("Make those cells blank")
    press("space", "Return")
    table.wait_for_cursor("Column “count”, number. 4 filled, 1 blank")

    press("alt+Down")
    window.wait_for_focus_on("From")
    type_text("30")
    press("Return")
    window.find("Success, 3 records")
    table.wait_for_cursor("Column “count”, number. 3 filled")

    press("Return")
    table.choose("Column Profile")
    window.find("From 30 to below 40: 1 row")

    press("Left", "Return")
    table.choose("Group By…")
    window.tab_to("count")
    press("space")
    window.tab_to("Put the result on a branch of its own")
    press("space", "Return")
    window.find("Success, 2 records")
    table.wait_for_cursor("Column “count”")
    press("shift+Tab")
    window.wait_for_focus_on("Preview Menu")

    assert run_and_read(home, editor, window) == "site,row count,count\nOslo,2,150\nBodø,1,55\n"


main(with_the_pointer, with_the_keys)
