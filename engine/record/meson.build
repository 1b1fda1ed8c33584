engine_sources += files(
  'batch.c',
  'build.c',
  'columns.c',
  'json.c',
  'key-rules.c',
  'key.c',
  'names.c',
  'number.c',
  'order-sort.c',
  'order.c',
  'path.c',
  'scan.c',
)
