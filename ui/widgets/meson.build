ui_sources += files(
  'choice-row.c',
  'controls.c',
  'file-chooser.c',
  'notices.c',
)
