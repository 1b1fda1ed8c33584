ui_sources += files(
  'controls.c',
)
