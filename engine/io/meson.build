engine_sources += files(
  'draft.c',
  'glob.c',
  'target.c',
)
