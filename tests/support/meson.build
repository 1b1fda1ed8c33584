support_args = [
  '-DPLAIT_CLI_PATH="@0@"'.format(plait_cli.full_path()),
  '-DPLAIT_LOCALES="@0@"'.format(meson.project_build_root() / 'tests' / 'app'),
  '-DPLAIT_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
]

support_dep = declare_dependency(
  link_with: static_library('plait-test-support',
    files(
      'case-file.c',
      'case-run.c',
      'cli.c',
      'copying.c',
      'explaining.c',
  'in-process.c',
      'listings.c',
      'model.c',
      'ods.c',
      'pipes.c',
      'reading.c',
      'released.c',
      'sandbox.c',
      'workbook.c',
      'xlsx-dump.c',
    ),
    c_args: support_args,
    dependencies: engine_dep,
  ),
  compile_args: support_args,
  dependencies: engine_dep,
)

if get_option('editor')
  ui_support_dep = declare_dependency(
    link_with: static_library('plait-ui-test-support', 'widgets.c',
      c_args: '-DPLAIT_SCHEMA_FOLDER="@0@"'.format(meson.project_build_root() / 'data'),
      dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
    ),
    dependencies: [ui_dep, support_dep],
  )
endif
