"""Messages with their remedies as buttons: in a dialog, the preview, Problems and the Run Log."""

from desktop import press, wait_until
from journey import main

FILE = "job.plait.json"


def encoding_and_then_the_key(home):
    (home / "orders.csv").write_text("order,customer\nA1,Holm\nA2,Müller\nA3,Holm\n")
    (home / "people.csv").write_bytes("customer,city\nHolm,Oslo\nMüller,Besançon\n".encode("windows-1252"))
    editor = home.start()
    editor.window().click("Merge Two Files…", "push button")
    editor.choose_file("Choose the Main File, or Both", "orders.csv")
    editor.choose_file("Choose the File to Merge into “orders.csv”", "people.csv")

    dialog = editor.dialog("Merge")
    dialog.find("Western European (Mac): M¸ller,BesanÁon", "push button")
    assert "is missing" not in editor.describe()
    dialog.click("Western European: Müller,Besançon", "push button")
    dialog.wait_for_text("3 rows out")


def from_problems_to_a_clean_run(home):
    (home / "sales.csv").write_text("Sales\n\nseller;amount\n1;1.200\n2;2.500\n7;3.000\n9;0\n")
    (home / "staff.json").write_text('{"staff": [{"id": 1, "name": "Holm"}, {"id": 2, "name": "Vogt"}]}')
    home.write_pipeline(FILE, [
        {"id": "sales", "type": "source", "config": {"path": "sales.csv"}},
        {"id": "staff", "type": "source", "config": {"path": "staff.json"}},
        {"id": "large", "type": "filter", "inputs": {"in": "sales"}, "config": {"where": "amount > 1000"}},
        {"id": "join", "type": "merge", "inputs": {"a": "large", "b": "staff"},
         "config": {"method": "left_join", "keys_a": ["seller"], "keys_b": ["staff.id"]}},
        {"id": "out", "type": "sink", "inputs": {"in": "join"}, "config": {"path": "out.csv"}},
    ], sales=[0, 0], staff=[0, 140], large=[280, 0], join=[560, 40], out=[840, 40])
    editor = home.start(FILE)
    window = editor.window("job")

    # The join shows the filter's failure, whose remedy is a setting of the source before that.
    window.wait_for_text("The record: seller: 1 · amount: 1.200")
    window.click("Decimal Comma: 1.200 → 1200", "push button")
    window.find("Read “staff” as Rows", "push button")
    window.click("Problems, 2")
    window.find("Start at Line 3", "push button")
    window.click("Read “staff” as Rows", "push button")
    window.wait_for_card_to_say("join", "1 row of A has no partner")

    # It changed two nodes, in one step.
    press("ctrl+z")
    window.click("Read “staff” as Rows", "push button")
    window.wait_for_card_to_say("join", "1 row of A has no partner")

    window.click("Run", "push button")
    window.wait_for_text("The run wrote “out.csv” · 1 row set aside")
    window.wait_for_text("The run succeeded · 1 row set aside")
    window.wait_for_text("4 records were read. 2 other rows were skipped")
    window.click("Write It to a File", "push button")
    wait_until(lambda: "Write It to a File" not in editor.describe(), "the button to go")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote 2 files")
    nodes = editor.save(window, FILE)[0]
    assert nodes["join"]["config"]["keys_b"] == ["id"] and nodes["staff"]["config"]["records"] == "staff"
    assert [path.read_text() for path in home.path.glob("large-*.csv")] == ["seller,amount\n9,0\n"]

    window.select("sales")
    window.click("Start at Line 3", "push button")
    window.find("Problems, 0")


def key_for_a_join_without_one(home):
    (home / "a.csv").write_text("order,customer\nA1,Holm\nA2,Vogt\nA3,Holm\n")
    (home / "b.csv").write_text("name,city\nHolm,Oslo\nVogt,Jena\n")
    home.write_pipeline(FILE, [
        {"id": "a", "type": "source", "config": {"path": "a.csv"}},
        {"id": "b", "type": "source", "config": {"path": "b.csv"}},
        {"id": "join", "type": "merge", "inputs": {"a": "a", "b": "b"}},
    ], a=[0, 0], b=[0, 140], join=[320, 40])
    window = home.start(FILE).window("job")
    key = "Match on customer = name: 3 of 3 rows match"
    window.find(key, "push button")
    window.click("Problems, 1")
    window.click(key, "push button")
    window.find("Success, 3 records")


def each_source_to_its_records(home):
    home.copy_example("enrich-from-workbook")
    (home / "list.csv").write_text('[{"id": 1}, {"id": 2}]')
    (home / "towns.csv").write_text("town\nŁódź\n")
    (home / "sums.csv").write_text("item,sum\na,1\nb,2\nc,4\nTotal,7\n")
    (home / "weights.csv").write_text("id,kg\na,1\nb,6 t\n")
    remedies = {
        "sheet": ({"path": "accounts.xlsx", "sheet": "Gone"}, "Read “Accounts”", "3 records"),
        "format": ({"path": "list.csv"}, "Read as JSON", "2 records"),
        "encoding": ({"path": "towns.csv", "encoding": "windows-1252"}, "Go Back to UTF-8", "1 record"),
        "total": ({"path": "sums.csv"}, "Keep the Last Rows", "4 records"),
    }
    home.write_pipeline(FILE, [
        *({"id": name, "type": "source", "config": config} for name, (config, _, _) in remedies.items()),
        {"id": "weights", "type": "source", "config": {"path": "weights.csv"}},
        {"id": "join", "type": "merge", "inputs": {"a": "weights", "b": "weights"},
         "config": {"keys_a": ["id"], "where": "a.kg * b.kg > 0"}},
        {"id": "out", "type": "sink", "inputs": {"in": "join"}, "config": {"path": "out.csv"}},
    ], sheet=[0, 0], format=[280, 0], encoding=[560, 0], total=[840, 0],
       weights=[0, 140], join=[280, 140], out=[560, 140])
    window = home.start(FILE).window("job")
    for name, (_, button, count) in remedies.items():
        window.select(name)
        window.click(button, "push button")
        window.find(f"Success, {count}")

    # A join's condition that fails stops the run while its Fail port has no wire.
    window.click("Run", "push button")
    window.click("Warn and Go On", "push button")
    wait_until(lambda: window.look_for("Warn and Go On") is None, "the button to go")
    window.click("Run", "push button")
    window.wait_for_text("The run wrote “out.csv”")
    assert [line[:3] for line in (home / "out.csv").read_text().splitlines()[1:]] == ["a,1"]


main(encoding_and_then_the_key, from_problems_to_a_clean_run, key_for_a_join_without_one, each_source_to_its_records)
