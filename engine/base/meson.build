engine_sources += files(
  'answers.c',
  'arena.c',
  'english.c',
  'error.c',
  'fetch.c',
  'hash.c',
  'machine.c',
  'message.c',
  'remedies.c',
  'span-list.c',
  'suggest.c',
)
