engine_sources += files(
  'error.c',
  'fetch.c',
  'message.c',
  'suggest.c',
)
