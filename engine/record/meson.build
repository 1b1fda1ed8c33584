engine_sources += files(
  'batch.c',
  'build.c',
  'columns.c',
  'json.c',
  'key.c',
  'key-rules.c',
  'names.c',
  'number.c',
  'path.c',
  'scan.c',
)
