engine_sources += files(
  'batch.c',
  'build.c',
  'column-type.c',
  'columns.c',
  'date-spelling.c',
  'date.c',
  'duration.c',
  'instant.c',
  'iso-time.c',
  'json.c',
  'key-rules.c',
  'key.c',
  'names.c',
  'number.c',
  'numeric-text.c',
  'order-sort.c',
  'order.c',
  'path.c',
  'scan.c',
  'shortcuts.c',
  'slicer.c',
  'spelled-number.c',
  'spellings.c',
  'syntax-hint.c',
  'tree-edit.c',
  'tree.c',
  'types.c',
)

if host_machine.cpu_family() == 'x86_64'
  engine_sources += files('avx2/members.c', 'avx2/scan.c')
endif
