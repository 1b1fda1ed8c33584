engine_sources += files(
  'batch.c',
  'dedupe.c',
  'group/aggregate.c',
  'group/group-run.c',
  'group/group.c',
  'sort.c',
  'split.c',
  'transform/field-editor.c',
  'transform/field-list.c',
  'transform/transform-run.c',
  'transform/transform.c',
)
