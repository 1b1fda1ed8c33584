engine_sources += files(
  'group/group-run.c',
  'group/group-spill.c',
  'group/group-table.c',
  'group/group-values.c',
  'group/tally.c',
  'transform/field-editor.c',
  'transform/step.c',
  'transform/transform-run.c',
)
