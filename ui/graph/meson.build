ui_sources += files(
  'arrange.c',
  'change.c',
  'connections.c',
  'edits.c',
  'fragment.c',
  'geometry.c',
  'hit.c',
  'merge-starter.c',
  'scene.c',
  'sticky.c',
  'sub-pipeline.c',
  'swap.c',
)
