engine_sources += files(
  'table.c',
)
