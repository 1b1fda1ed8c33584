ui_sources += files(
  'choice-row.c',
  'click-guard.c',
  'controls-drop-down.c',
  'controls.c',
  'file-chooser.c',
  'looks.c',
  'notices.c',
  'wrap-layout.c',
  'reorder.c',
)
