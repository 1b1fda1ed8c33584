ui_sources += files(
  'advice-bar.c',
  'adviser.c',
  'forecast-view.c',
  'key-suggestions.c',
  'match-bar.c',
  'near-miss-list.c',
  'row-filter.c',
)

ui_resources += gnome.compile_resources('join-resources', 'join.gresource.xml', c_name: 'plait_join')
