# Each merge method, and the file that defines its plait_NAME_method. The dialog and the reference
# keep this order.
merge_methods = {
  'inner_join': 'join/join-methods.c',
  'left_join': 'join/join-methods.c',
  'right_join': 'join/join-methods.c',
  'outer_join': 'join/join-methods.c',
  'union': 'union.c',
  'combine': 'combine.c',
  'insert_at': 'insert-at.c',
  'position_join': 'join/join-methods.c',
  'cross_join': 'join/join-methods.c',
  'rows': 'stack.c',
  'columns': 'align.c',
  'interleave': 'interleave.c',
  'priority': 'priority.c',
  'custom': 'custom.c',
}

registries += {
  'plait_merge_methods': {
    'header': 'engine/nodes/merge/method.h',
    'type': 'PlaitMergeMethod',
    'suffix': 'method',
    'folder': 'nodes/merge',
    'entries': merge_methods,
  },
}

engine_sources += files(
  'align-send.c',
  'inputs.c',
  'join/join-cardinality.c',
  'join/join-fields.c',
  'join/join-filter.c',
  'join/join-flat.c',
  'join/join-matcher.c',
  'join/join-plan.c',
  'join/join-probe.c',
  'join/join-read.c',
  'join/join-report.c',
  'join/join-shape.c',
  'join/join-types.c',
  'join/join-unmatched.c',
  'join/join.c',
  'new-field.c',
  'operator-form.c',
  'placement.c',
  'printout.c',
  'survey.c',
  'wide-row.c',
)
