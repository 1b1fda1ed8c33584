ui_sources += files(
  'advice-bar.c',
  'adviser.c',
  'doubt-row.c',
  'forecast-view.c',
  'histogram.c',
  'key-label.c',
  'key-suggestions.c',
  'match-bar.c',
  'near-miss-list.c',
  'review.c',
  'row-filter.c',
  'threshold-panel.c',
  'verdicts.c',
)

ui_resources += gnome.compile_resources('join-resources', 'join.gresource.xml', c_name: 'plait_join')
