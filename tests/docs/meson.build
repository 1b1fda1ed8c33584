# The examples of the pages for developers: each one's registry, its name there, its page and file.
manual_examples = [
  ['plait_node_types', 'sample', 'adding-a-node.md', 'engine/nodes/shape/sample.c'],
  ['plait_formats', 'list', 'adding-a-format.md', 'engine/formats/list/list.c'],
  ['plait_node_types', 'top', 'adding-a-sorted-node.md', 'engine/nodes/shape/top.c'],
  ['plait_merge_methods', 'turns', 'adding-a-merge-method.md', 'engine/nodes/merge/turns.c'],
]

# The linker takes these registries in place of the engine's.
example_sources = []
foreach function, fields : registry_fields
  entries = fields['entries']
  foreach example : manual_examples
    if example[0] == function
      entries += ' DO (@0@)'.format(example[1])
      example_sources += custom_target(
        input: meson.project_source_root() / 'docs' / example[2],
        output: fs.name(example[3]),
        command: [find_program('pages.py'), '@INPUT@', example[3]],
        capture: true,
      )
    endif
  endforeach

  example_sources += configure_file(
    input: registry_template,
    output: function + '.c',
    configuration: fields + {'entries': entries},
  )
endforeach
examples_lib = static_library('manual-examples', example_sources, dependencies: engine_dep)

# The command line as it is once those pages have been followed.
extended_cli = executable('plait-cli',
  objects: plait_cli.extract_all_objects(recursive: false),
  link_whole: examples_lib,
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
