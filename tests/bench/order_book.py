"""Writes a workbook of orders as a spreadsheet would, with shared strings and dates as counts of days."""
import zipfile

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
COLUMNS = ["order_id", "customer_id", "date", "amount", "note", "email", "quantity", "paid"]
FIRST_DAY_OF_2026 = 46023
PARTS = {"workbook": "sheet.main", "worksheets/sheet1": "worksheet",
         "sharedStrings": "sharedStrings", "styles": "styles"}


def make_links(**targets):
    links = (f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{path}"/>' for kind, path in targets.items())
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def write_small_parts(book):
    types = (f'<Override PartName="/xl/{name}.xml" '
             f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
             for name, kind in PARTS.items())
    book.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" '
                  f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{"".join(types)}</Types>')
    book.writestr("_rels/.rels", make_links(officeDocument="xl/workbook.xml"))
    book.writestr("xl/_rels/workbook.xml.rels",
                  make_links(worksheet="worksheets/sheet1.xml", sharedStrings="sharedStrings.xml", styles="styles.xml"))
    book.writestr("xl/workbook.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}"><sheets>'
                  '<sheet name="Orders" sheetId="1" r:id="worksheet"/></sheets></workbook>')
    book.writestr("xl/styles.xml", f'<styleSheet xmlns="{MAIN}"><cellXfs count="2">'
                  '<xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>')


def spell_row(number, values, strings):
    """Texts are added to `strings`, which gives each its index."""
    cells = []
    for letter, name, value in zip("ABCDEFGH", COLUMNS, values):
        if isinstance(value, str):
            kind, value = ' t="s"', strings.setdefault(value, len(strings))
        else:
            kind = {"date": ' s="1"', "paid": ' t="b"'}.get(name, "")
        cells.append(f'<c r="{letter}{number}"{kind}><v>{value:.17g}</v></c>')
    return f'<row r="{number}" spans="1:{len(values)}">{"".join(cells)}</row>'


def write_order_book(path, rows, rand, words):
    """No amount is whole, because Polars would write it with a point."""
    strings = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        write_small_parts(book)
        with book.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(f'<worksheet xmlns="{MAIN}"><dimension ref="A1:H{rows + 1}"/><sheetData>'.encode())
            sheet.write(spell_row(1, COLUMNS, strings).encode())
            for i in range(rows):
                customer = rand.randint(1, rows)
                order = [i, customer, FIRST_DAY_OF_2026 + rand.randrange(365),
                         (rand.randint(1, 999) * 100 + rand.randint(1, 99)) / 100, ", ".join(rand.sample(words, 2)),
                         f"c{customer}@example.com", rand.randint(1, 9), rand.randint(0, 1)]
                sheet.write(spell_row(i + 2, order, strings).encode())
            sheet.write(b"</sheetData></worksheet>")
        items = "".join(f"<si><t>{text}</t></si>" for text in strings)
        book.writestr("xl/sharedStrings.xml", f'<sst xmlns="{MAIN}">{items}</sst>')
