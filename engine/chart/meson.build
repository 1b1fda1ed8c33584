engine_sources += files(
  'bins.c',
)
