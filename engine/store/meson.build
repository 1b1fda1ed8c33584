engine_sources += files(
  'budget.c',
  'marks.c',
  'merger.c',
  'runs.c',
  'sorter.c',
  'spill-file.c',
  'spool.c',
  'tape.c',
  'workspace.c',
)
