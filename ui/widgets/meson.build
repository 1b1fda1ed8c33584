ui_sources += files(
  'choice-row.c',
  'controls.c',
  'file-chooser.c',
  'looks.c',
  'notices.c',
)
