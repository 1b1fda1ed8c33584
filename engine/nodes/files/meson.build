engine_sources += files(
  'file-settings.c',
  'pattern-survey.c',
  'sink-delivery.c',
  'sink-destination.c',
  'sink-guards.c',
  'sink-names.c',
  'sink-records.c',
  'sink-split.c',
  'sink-stage.c',
  'sink-writer.c',
  'source-inline.c',
  'source-stage.c',
)
