engine_sources += files(
  'detail.c',
  'feed.c',
  'json-lines.c',
  'listing.c',
  'origins.c',
  'page.c',
  'profile.c',
  'rows.c',
  'save-rows.c',
  'search.c',
  'sort.c',
  'survey.c',
)
