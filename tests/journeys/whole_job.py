"""From an empty window and two messy files to a workbook of several sheets and a chart, with no expression typed."""

import json
import subprocess

from desktop import press, type_text, wait_until
from editor import PROGRAMS
from journey import main
from other_programs import drop_files
from table import Table

SHIFTS = """Schichtplan, 1. Quartal

Team;Name;Datum;Stunden;Satz
Küche; müller ;05.01.2026;7,5;21,00
;NOWAK;06.01.2026;8;19,50
;NOWAK;06.01.2026;8;19,50
Saal;Østby;03.02.2026;k. A.;18,00
;müller;04.02.2026;4,25;21,00
Bar;Silva;10.02.2026;6;20,00
Test;x;11.02.2026;1;1,00
"""
TEAMS = "team,site\nKüche,Nord\nSaal,Nord\nBar,Süd\n"


def clean_the_shifts(window, table):
    window.select("shifts")
    window.click("Western European: Saal;Østby;03.02.2026;k. A.;18,00", "push button")
    window.wait_for_text("Row 1, Team: Küche")

    table.act(["Team"], "Clean", "Fill Down")
    table.wait_for_cursor("Column “Team”, text. 7 filled")
    table.act(["Team"], "Clean", "Remove Rows That Are Alike in All")
    table.wait_for_cursor("Column “Team”, text. 6 filled")

    press("alt+Down")
    window.tab_to("Bar, 1")
    press("End", "space")
    window.wait_for_text("Keeps 5 of 6 rows")
    press("Return")
    table.wait_for_cursor("Column “Team”, text. 5 filled")

    table.act(["Stunden"], "Change Kind", "Number")
    window.wait_for_focus_on("Make those cells blank")
    press("space", "Return")
    table.wait_for_cursor("Column “Stunden”, number. 4 filled, 1 blank")
    table.act(["Stunden", "Satz"], "Add Column", "First Times Second")
    table.wait_for_cursor("Column “Stunden × Satz”, number. 4 filled")
    press("F2")
    window.wait_for_focus_on("New name")
    type_text("Lohn")
    press("Return")
    window.wait_for_text("Sum of Lohn: 522.7500")


def write_a_sheet(window, name):
    window.click("Write to a File…", "push button")
    window.wait_for_focus_on("Sheet")
    type_text(name)
    press("Return")
    window.card(name)


def read_sheets(home):
    """Each row as a list, with its sheet's name last."""
    home.write_pipeline("read.plait.json", [{"id": "book", "type": "source",
                                             "config": {"path": "result.xlsx", "sheet": "*", "sheet_field": "sheet"}}])
    lines = subprocess.check_output([PROGRAMS / "plait-cli", "preview", home / "read.plait.json", "book"], text=True)
    return [list(json.loads(line).values()) for line in lines.splitlines()]


def two_files_to_a_workbook(home):
    (home / "shifts.csv").write_bytes(SHIFTS.encode("cp1252"))
    (home / "teams.csv").write_text(TEAMS)
    editor = home.start()
    window = editor.window()
    with drop_files(window, [home / "teams.csv", home / "shifts.csv"], window.canvas_point(300, 150)):
        window.wait_for_cards("teams", "shifts")
    table = Table(window)
    clean_the_shifts(window, table)

    table.act(["Team"], "Merge on This Column…")
    window.wait_for_text("team")
    press("ctrl+Return")
    table.wait_for_cursor("Column “Team”, text. From input A. 5 filled")
    write_a_sheet(window, "Shifts")

    table.act(["site"], "Group By…")
    window.tab_to("Stunden")
    press("Down", "Down", "space", "Return")
    window.wait_for_text("2 filled")
    write_a_sheet(window, "Sites")

    window.click("Chart", "push button")
    window.find("Bar chart: Sum of Lohn by site (2 rows)", "list")
    window.click("Keep This Chart", "push button")
    window.wait_for_selection("Chart")
    dialog = editor.open_node(window, "Chart")
    dialog.fill("File", "sites.svg")
    dialog.click("Apply", "push button")
    window.wait_for_focus()

    window.click("Run", "push button")
    wait_until((home / "result.xlsx").exists, "the workbook")
    rows = read_sheets(home)
    assert [(row[0], row[-1]) for row in rows[:5]] == [
        (team, "Shifts") for team in ("Küche", "Küche", "Saal", "Saal", "Bar")], rows
    assert rows[5:] == [["Nord", 4, 402.75, "Sites"], ["Süd", 1, 120, "Sites"]], rows
    wait_until((home / "sites.svg").exists, "the chart")
    assert "site: Süd, Sum of Lohn: 120.00" in (home / "sites.svg").read_text()


main(two_files_to_a_workbook)
