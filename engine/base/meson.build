engine_sources += files(
  'english.c',
  'error.c',
  'fetch.c',
  'message.c',
  'suggest.c',
)
