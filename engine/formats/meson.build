# Each format, and the file that defines its plait_NAME_format. Menus keep this order.
formats = {
  'json': 'json/json.c',
  'jsonl': 'json/json.c',
  'csv': 'csv/csv.c',
  'tsv': 'csv/csv.c',
  'xlsx': 'xlsx/xlsx.c',
}

registries += {
  'plait_formats': {
    'header': 'engine/formats/format.h',
    'type': 'PlaitFormat',
    'suffix': 'format',
    'folder': 'formats',
    'entries': formats,
  },
}

engine_sources += files(
  'csv/csv-cells.c',
  'csv/csv-layout.c',
  'csv/csv-reader.c',
  'csv/csv-rows.c',
  'csv/csv-writer.c',
  'csv/formula.c',
  'defaults.c',
  'format.c',
  'json/json-arrays.c',
  'json/json-bounds.c',
  'json/json-reader.c',
  'json/json-values.c',
  'json/json-writer.c',
  'json/jsonl-reader.c',
  'lines.c',
  'parsed-chunk.c',
  'read-buffer.c',
  'reader-messages.c',
  'reader.c',
  'signature.c',
  'tabular/header.c',
  'tabular/table-finder.c',
  'tabular/table-settings.c',
  'tabular/table.c',
  'text.c',
  'writer.c',
  'xlsx/xlsx-book.c',
  'xlsx/xlsx-reader.c',
  'xlsx/xlsx-sheet.c',
  'xlsx/xlsx-values.c',
  'xlsx/xlsx-writer.c',
  'xlsx/xml-part.c',
)
