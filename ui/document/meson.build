ui_sources += files(
  'previewer.c',
  'source-watch.c',
)
