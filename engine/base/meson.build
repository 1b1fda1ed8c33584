engine_sources += files(
  'english.c',
  'error.c',
  'fetch.c',
  'machine.c',
  'message.c',
  'suggest.c',
)
