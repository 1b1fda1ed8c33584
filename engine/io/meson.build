engine_sources += files(
  'child.c',
  'draft.c',
  'glob.c',
  'input.c',
  'outflow.c',
  'permissions.c',
  'read-error.c',
  'target.c',
)
