engine_sources += files(
  'budget.c',
  'marks.c',
  'merger.c',
  'runs.c',
  'spill-file.c',
  'spool.c',
  'tape.c',
  'workspace.c',
)
