ui_deps = [
  engine_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5', version: '>= 5.6'),
  cc.find_library('m'),
]

ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
  '-DGTK_SOURCE_VERSION_MAX_ALLOWED=GTK_SOURCE_VERSION_5_6',
]

# Each folder may use those before it, and none after it. A folder with templates adds its own
# gnome.compile_resources() to ui_resources, under /org/plait/Plait/FOLDER.
ui_sources = []
ui_resources = [data_resources]
subdir('graph')
subdir('document')
subdir('widgets')
subdir('chart')
subdir('preview')
subdir('table')
subdir('dialogs')
subdir('canvas')
subdir('window')
subdir('join')

# The panels that node types add to their results. The entry NAME is plait_NAME_panels, in its file.
panels = {
  'chart': 'preview/chart-panels.c',
  'join': 'join/join-panels.c',
}

entries = ''
foreach name, file : panels
  ui_sources += files(file)
  entries += f' DO (@name@)'
endforeach

ui_sources += configure_file(input: registry_template, output: 'panels-types.c', configuration: {
  'header': 'ui/preview/panels.h',
  'type': 'PlaitPanelsType',
  'suffix': 'panels',
  'function': 'plait_panels_types',
  'entries': entries,
})

ui_library = static_library('plait-ui', ui_sources, c_args: ui_args, dependencies: ui_deps)
ui_dep = declare_dependency(
  link_with: ui_library,
  # Resources register themselves, so nothing refers to them and the linker would drop them.
  link_whole: static_library('plait-resources', ui_resources, dependencies: ui_deps),
  sources: compiled_schema,
  compile_args: ui_args,
  dependencies: ui_deps,
)
