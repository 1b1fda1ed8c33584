engine_sources += files(
  'file-settings.c',
  'registry.c',
  'sink-stage.c',
  'sink-writer.c',
  'sink.c',
  'source-inline.c',
  'source-stage.c',
  'source-suggest.c',
  'source.c',
)

# The types may use what is in common, and not each other.
subdir('common')
subdir('merge')
subdir('compare')
subdir('steer')
subdir('shape')
