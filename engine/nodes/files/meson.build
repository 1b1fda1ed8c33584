engine_sources += files(
  'file-settings.c',
  'sink-stage.c',
  'sink-writer.c',
  'source-inline.c',
  'source-stage.c',
)
