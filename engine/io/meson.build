engine_sources += files(
  'child.c',
  'draft.c',
  'file-guard.c',
  'glob.c',
  'input.c',
  'outflow.c',
  'permissions.c',
  'read-error.c',
  'target.c',
)
