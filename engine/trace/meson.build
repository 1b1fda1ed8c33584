engine_sources += files(
  'backwards.c',
  'forwards.c',
  'plan.c',
  'spot-set.c',
  'trace-entry.c',
  'trace.c',
  'walk.c',
)
