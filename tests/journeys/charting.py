"""Charting a port's records, keeping the chart, and writing it."""

from desktop import press, wait_until, xdotool
from journey import main

FILE = "job.plait.json"

SALES = """shop,R&D_<share>,amount
Oslo,1.5,2.50
Århus,4,1.25
Oslo,2,4
Bergen,7,n/a
"""


def choose(window, name, place, last):
    """Picks the item at @place, from 0, in a list that ends in @last."""
    window.click(name, "combo box")
    window.find(last, "label")
    press("Home", *["Down"] * place, "Return")


def chart_and_keep(home):
    (home / "sales.csv").write_text(SALES + "Oslo,1,0\n" * 2)
    home.write_pipeline(FILE, [{"id": "sales", "type": "source", "config": {"path": "sales.csv"}},
                               {"id": "out", "type": "sink", "inputs": {"in": "sales"}, "config": {"path": "out.csv"}}],
                        sales=[0, 0], out=[300, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    window.select("sales")
    window.click("Chart", "push button")
    window.find("Bar chart: Sum of amount by shop (6 rows)", "list")
    window.wait_for_text("1 row is left out because its “amount” is not a number: “n/a”.")

    xdotool("mousemove", *window.middle(window.find("shop: Oslo, Sum of amount: 6.50, 4 rows", "list item")))
    window.find("shop: Oslo\nSum of amount: 6.50\n4 rows", "label")
    xdotool("click", 1)
    press("Right")
    window.wait_for_focus_on("shop: Århus, Sum of amount: 1.25")
    window.find("shop: Århus\nSum of amount: 1.25", "label")

    choose(window, "Y axis", 2, "All number columns")
    window.find("Bar chart: Sum by shop (6 rows)", "list")
    choose(window, "Y axis", 0, "All number columns")
    window.find("Bar chart: Sum of R&D_<share> by shop (6 rows)", "list")
    window.click("Keep This Chart", "push button")
    window.wait_for_wires("Chart", "sales (Success) to Chart (In)", "Chart (Success) to out (In)")
    window.wait_for_selection("Chart")
    window.wait_for_focus_on("Write to “chart.svg”")
    window.find("shop: Bergen, Sum of R&D_<share>: 7", "list item")
    press("Return")
    window.wait_for_card_to_say("Chart", "chart.svg")
    window.wait_for_focus_on("shop: Bergen, Sum of R&D_<share>: 7")
    press("ctrl+z", "ctrl+z")
    window.wait_for_cards("sales", "out")
    press("ctrl+shift+z")

    # A chart node shows its chart whatever the view, and the lists now change the node.
    window.select("sales")
    window.click("Table", "push button")
    window.find("Records")
    window.select("Chart")
    window.find("Bar chart: Sum of R&D_<share> by shop (6 rows)", "list")
    choose(window, "Kind of chart", 3, "Histogram")
    window.find("Histogram: Rows by R&D_<share> (6 rows)", "list")
    window.select("sales")
    window.find("Records")

    dialog = editor.open_node(window, "Chart")
    dialog.fill("Title", "Shares")
    dialog.find("Histogram: Shares (6 rows)", "list")
    dialog.fill("File", "shares.svg")
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    config = editor.save(window, FILE)[0]["chart"]["config"]
    assert config == {"kind": "histogram", "x": "R&D_<share>", "title": "Shares", "path": "shares.svg"}, config
    assert not (home / "shares.svg").exists()

    window.click("Run", "push button")
    wait_until((home / "shares.svg").exists, "the chart to be written")
    assert ">R&amp;D_&lt;share&gt;</text>" in (home / "shares.svg").read_text()


def propose_in_the_dialog(home):
    (home / "sales.csv").write_text(SALES.replace("n/a", "3"))
    home.write_pipeline(FILE, [{"id": "sales", "type": "source", "config": {"path": "sales.csv"}},
                               {"id": "new", "type": "chart", "inputs": {"in": "sales"}}], sales=[0, 0], new=[300, 0])
    editor = home.start(FILE)
    window = editor.window("job")
    # A double click counts even straight after a click elsewhere.
    xdotool("mousemove", *window.header("sales"), "click", 1,
            "mousemove", *window.header("new"), "click", "--repeat", 2, "--delay", 30, 1)
    dialog = editor.dialog("new")
    dialog.find("Bar chart: Sum of amount by shop (4 rows)", "list")
    dialog.click("Apply", "push button")
    window.wait_for_card_to_say("new", "amount by shop")


main(chart_and_keep, propose_in_the_dialog)
