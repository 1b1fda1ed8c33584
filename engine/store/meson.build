engine_sources += files(
  'batch-arena.c',
  'budget.c',
  'marks.c',
  'merger.c',
  'sorter.c',
  'spill-file.c',
  'spool.c',
  'tape-set.c',
  'tape.c',
  'workspace.c',
  'zip-builder.c',
)
