engine_sources += files(
  'branch/branch-run.c',
  'branch/branch.c',
  'branch/command-handler.c',
  'branch/value-counts.c',
  'filter.c',
  'route.c',
  'router.c',
)
