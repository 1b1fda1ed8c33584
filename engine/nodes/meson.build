engine_sources += files(
  'key-check.c',
  'registry.c',
)
