engine_sources += files(
  'branch/branch-run.c',
  'branch/command-handler.c',
  'branch/value-counts.c',
  'router.c',
)
