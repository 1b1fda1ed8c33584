ui_sources += files(
  'export.c',
  'previewer.c',
  'source-watch.c',
)
