engine_sources += files(
  'idle-field.c',
  'item-list.c',
  'key-check.c',
  'key-pair.c',
  'keyed-input.c',
  'row-index.c',
  'row-keys.c',
  'span-list.c',
  'stage-expression.c',
)
