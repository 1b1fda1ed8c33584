engine_sources += files(
  'compare-run.c',
  'compare.c',
  'differ.c',
)
