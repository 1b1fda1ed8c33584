engine_sources += files(
  'child.c',
  'draft.c',
  'glob.c',
  'target.c',
)
