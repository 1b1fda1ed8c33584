# The command line as it is once docs/adding-a-node.md has been followed. The linker takes this
# registry in place of the engine's.
example_node = custom_target(
  input: meson.project_source_root() / 'docs' / 'adding-a-node.md',
  output: 'sample.c',
  command: [find_program('pages.py'), '@INPUT@', 'engine/nodes/shape/sample.c'],
  capture: true,
)
extended_registry = configure_file(
  input: registry_template,
  output: 'registry.c',
  configuration: {'ENTRIES': registry_entries + ' DO (sample)'},
)
extended_cli = executable('plait-cli', example_node, extended_registry,
  objects: plait_cli.extract_all_objects(recursive: false),
  dependencies: engine_dep,
)

test('docs', find_program('check.py'),
  args: [plait_cli, extended_cli],
  env: test_env,
  protocol: 'tap',
  suite: 'docs',
  timeout: 300,
)

if get_option('editor')
  run_target('pictures',
    command: [find_program('draw-pictures'), meson.project_build_root()],
    depends: [
      executable('draw-diagrams', 'draw-diagrams.c', dependencies: ui_dep),
      plait_editor,
      plait_cli,
    ],
  )
endif
