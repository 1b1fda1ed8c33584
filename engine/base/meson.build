engine_sources += files(
  'error.c',
  'message.c',
  'suggest.c',
)
