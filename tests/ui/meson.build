# These need a display and a session bus, which tests/run provides.
ui_test_env = test_env
ui_test_env.set('GTK_A11Y', 'test')
ui_test_env.set('GSK_RENDERER', 'cairo')
ui_test_env.set('GDK_BACKEND', 'x11')
ui_test_env.set('GSETTINGS_BACKEND', 'memory')
ui_test_env.set('GIO_USE_VFS', 'local')
ui_test_env.set('ADW_DISABLE_PORTAL', '1')
# GTK 4.8 reads the first, and current GTK the second.
ui_test_env.set('GDK_DEBUG', 'gl-disable')
ui_test_env.set('GDK_DISABLE', 'gl')

# The test NAME is test-NAME.c.
ui_tests = [
  'card-names',
  'chart-view',
  'conditions',
  'dialogs',
  'document',
  'examples',
  'frames',
  'first-screen',
  'graph',
  'key-proposals',
  'match-settings',
  'overview',
  'message-list',
  'next-month',
  'offers',
  'preview-pane',
  'previewer',
  'proposals',
  'released',
  'review',
  'table',
  'undo',
  'window',
]

dialog_fixture = static_library('dialog-fixture', 'dialog-fixture.c', 'graph-fixture.c',
  dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
)

# The test of dialogs also has the manual's examples built in.
# One at a time: the display has one clipboard and one focus, which they would take from each other.
foreach name : ui_tests
  program = executable('test-' + name, 'test-' + name + '.c',
    link_with: dialog_fixture,
    link_whole: name == 'dialogs' ? examples_lib : [],
    dependencies: ui_support_dep,
  )
  test(name, program,
    env: ui_test_env,
    is_parallel: false,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach
