editor_sources = files(
  'application.c',
  'main.c',
)
