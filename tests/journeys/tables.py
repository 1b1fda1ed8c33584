"""Tables as people get them and hand them on: answers as buttons, proposed kinds, and files for Excel."""

from desktop import click_at, press, wait_until
from journey import main

FILE = "job.plait.json"
NO_HEADER = "2026-04-01,Holm,12.50\n2026-04-02,Brunner,8.00\n2026-04-03,Vogt,3.25\n"
SALES = ("Order;Customer;Day;Due;Amount;Paid;Postcode\n"
         "1001;Holm;13.04.2026;03/04/2026;1.240,50;yes;0150\n"
         "1002;Brunner;14.04.2026;05/04/2026;86,00;no;8001\n")


def open_job(home, text, *others, **settings):
    (home / "data.csv").write_text(text)
    source = {"id": "data", "type": "source", "config": {"path": "data.csv", **settings}}
    home.write_pipeline(FILE, [source, *others], data=[0, 0], **{node["id"]: [320, 0] for node in others})
    editor = home.start(FILE)
    return editor, editor.window("job")


def answer_in_the_preview(home):
    editor, window = open_job(home, NO_HEADER)
    window.click("It Is the Header", "push button")
    window.find("Success, 2 records")
    assert editor.save(window, FILE)[0]["data"]["config"]["header"] is True

    press("ctrl+z")
    window.click("It Is a Record", "push button")
    window.find("Success, 3 records")


def answer_in_the_dialog(home):
    editor, window = open_job(home, NO_HEADER)
    dialog = editor.open_node(window, "data")
    dialog.click("It Is a Record", "push button")
    dialog.wait_for_text("3 records out")
    dialog.click("Apply", "push button")
    window.wait_for_focus()
    assert editor.save(window, FILE)[0]["data"]["config"]["header"] is False


def answer_in_the_run_log(home):
    sink = {"id": "out", "type": "sink", "inputs": {"in": "data"}, "config": {"path": "out.jsonl"}}
    editor, window = open_job(home, NO_HEADER, sink)
    window.click("Run", "push button")
    window.wait_for_text("The run failed")
    window.click("It Is a Record", "push button")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote “out.jsonl”")


def answer_while_merging(home):
    (home / "orders.csv").write_text("order,customer\nA1,Holm\nA2,Vogt\nA3,Holm\n")
    (home / "balances.csv").write_text("customer,city,balance\nHolm,Oslo,12.50\nVogt,Jena,3.25\nTotal,,99.00\n")
    editor = home.start()
    editor.window().click("Merge Two Files…", "push button")
    editor.choose_file("Choose the Main File, or Both", "orders.csv")
    editor.choose_file("Choose the File to Merge into “orders.csv”", "balances.csv")

    dialog = editor.dialog("Merge")
    dialog.click("Leave It Out", "push button")
    dialog.wait_for_text("3 rows out")


def proposal_for_an_opened_file(home):
    (home / "sales.csv").write_text(SALES)
    editor = home.start("sales.csv")
    window = editor.window()
    window.wait_for_text("Proposed kinds for 4 columns")
    window.click("Day First", "push button")
    wait_until(lambda: window.look_for("Day First") is None, "the question to go")

    press("ctrl+s")
    editor.choose_file("Save Pipeline", FILE)
    window = editor.window("job")
    assert editor.save(window, FILE)[0]["sales"]["config"] == {
        "path": "sales.csv",
        "decimal_mark": ",",
        "columns": [{"name": "Order", "kind": "number"}, {"name": "Day", "kind": "date", "format": "%d.%m.%Y"},
                    {"name": "Due", "kind": "date", "format": "%d/%m/%Y"}, {"name": "Amount", "kind": "number"},
                    {"name": "Paid", "kind": "boolean"}]}

    press("ctrl+z")
    window.find("Month First", "push button")
    press("ctrl+z")
    window.wait_for_cards()


def proposal_in_the_dialog(home):
    (home / "sales.csv").write_text(SALES)
    editor, window = open_job(home, "name\nHolm\n")
    dialog = editor.open_node(window, "data")
    dialog.fill("File", "sales.csv")
    dialog.wait_for_text("Proposed from the file")
    dialog.click("Leave It as Text", "push button")

    dialog.click("File", "text")
    dialog.tab_to("Remove Item 1")
    press("space")
    dialog.tab_to("Add to Column kinds")
    press("space")
    dialog.wait_for_focus_on("Order")
    press("Return")
    dialog.wait_for_focus_on("Kind 4")
    dialog.click("Apply", "push button")
    window.wait_for_focus()

    columns = editor.save(window, FILE)[0]["data"]["config"]["columns"]
    assert [(column["name"], column["kind"]) for column in columns] == [
        ("Day", "date"), ("Amount", "number"), ("Paid", "boolean"), ("Order", "text")]


def from_a_failure_to_the_source(home):
    large = {"id": "large", "type": "filter", "inputs": {"in": "data"}, "config": {"where": "count > 5"}}
    editor, window = open_job(home, "item;count\nNut;1.200\n", large)
    window.click("Open the Source’s Settings", "push button")
    editor.dialog("data")


def for_excel(home):
    sink = {"id": "out", "type": "sink", "inputs": {"in": "data"}, "config": {"path": "out.csv"}}
    editor, window = open_job(home, "item,price\nSchraube groß,12.50\n", sink, numbers=["price"])
    dialog = editor.open_node(window, "out")
    x, y = dialog.middle(dialog.find("For Excel", "combo box"))
    click_at((x, y))
    dialog.find("Decimal comma (12,50)")
    press("End", "Return")
    dialog.wait_for_text("Byte order mark")
    dialog.click("Apply", "push button")
    window.wait_for_focus()

    window.click("Run", "push button")
    window.wait_for_text("The run wrote “out.csv”")
    assert (home / "out.csv").read_bytes() == "\ufeffitem;price\nSchraube groß;12,50\n".encode()


main(answer_in_the_preview, answer_in_the_dialog, answer_in_the_run_log, answer_while_merging,
     proposal_for_an_opened_file, proposal_in_the_dialog, from_a_failure_to_the_source, for_excel)
