engine_sources += files(
  'changed-columns.c',
  'compare-run.c',
  'differ.c',
)
