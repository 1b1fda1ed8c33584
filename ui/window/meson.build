ui_sources += files(
  'alert.c',
  'gallery.c',
  'palette.c',
  'recent.c',
  'shortcuts.c',
  'welcome.c',
  'window-actions.c',
  'window-focus.c',
  'window-merge.c',
  'window-open.c',
  'window-recovery.c',
  'window-replace.c',
  'window-run.c',
  'window-save.c',
  'window-shape.c',
  'window-sub-pipeline.c',
  'window.c',
)

ui_resources += gnome.compile_resources('window-resources', 'window.gresource.xml',
  c_name: 'plait_window',
)
