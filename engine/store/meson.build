engine_sources += files(
  'budget.c',
  'marks.c',
  'merger.c',
  'shelf.c',
  'sorter.c',
  'spill-file.c',
  'spool.c',
  'tape-set.c',
  'tape.c',
  'workspace.c',
)
