# Each node type, and the file that defines its plait_NAME_type. The palette and the reference keep
# this order, so the types of one category stand together.
node_types = {
  'source': 'files/source.c',
  'sink': 'files/sink.c',
  'tap': 'files/sink.c',
  'chart': 'chart/chart.c',
  'merge': 'merge/merge.c',
  'compare': 'compare/compare.c',
  'transform': 'shape/transform/transform.c',
  'filter': 'steer/filter.c',
  'dedupe': 'shape/dedupe/dedupe.c',
  'sort': 'shape/sort.c',
  'validate': 'validate/validate.c',
  'limit': 'steer/limit.c',
  'group': 'shape/group/group.c',
  'pivot': 'shape/pivot/pivot.c',
  'unpivot': 'shape/unpivot/unpivot.c',
  'window': 'shape/window/window.c',
  'split': 'shape/split.c',
  'batch': 'shape/batch.c',
  'route': 'steer/route.c',
  'branch': 'steer/branch/branch.c',
  'pipeline': 'reuse/pipeline.c',
  'input': 'files/source.c',
  'output': 'reuse/output.c',
}

registries += {
  'plait_node_types': {
    'header': 'engine/nodes/registry.h',
    'type': 'PlaitNodeType',
    'suffix': 'type',
    'folder': 'nodes',
    'entries': node_types,
  },
}

# The types' other files. A type may use what is in common, and no other type.
subdir('common')
subdir('files')
subdir('chart')
subdir('merge')
subdir('compare')
subdir('steer')
subdir('validate')
subdir('shape')
