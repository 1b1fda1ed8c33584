ui_sources += files(
  'arrange.c',
  'change.c',
  'connections.c',
  'edits.c',
  'fragment.c',
  'geometry.c',
  'hit.c',
  'scene.c',
  'starter.c',
  'sticky.c',
  'swap.c',
)
