engine_sources += files(
  'compare-run.c',
  'differ.c',
)
