ui_sources += files(
  'chart-chooser.c',
  'chart-nodes.c',
  'chart-view.c',
  'live-chart.c',
  'plot-image.c',
  'plot-marks.c',
  'plot.c',
)

ui_resources += gnome.compile_resources('chart-resources', 'chart.gresource.xml',
  c_name: 'plait_chart',
)
