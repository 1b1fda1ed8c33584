engine_sources += files(
  'atomic-file.c',
  'buffered-writer.c',
  'child.c',
  'file-guard.c',
  'file-target.c',
  'glob.c',
  'input.c',
  'permissions.c',
  'read-error.c',
  'staging.c',
  'target.c',
)
