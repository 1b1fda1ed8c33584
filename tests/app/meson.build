# With a decimal comma. It is built here, so that the machine needs no such locale.
german_locale = custom_target(
  output: 'de_DE.UTF-8',
  command: ['localedef', '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
)

test_cases = executable('test-cases', 'test-cases.c', dependencies: support_dep)
foreach mode : ['plain', 'one-record', 'portable', 'on-disk', 'german']
  test('cases-' + mode, test_cases,
    args: ['-r', '/' + mode],
    depends: [plait_cli, catalogues, german_locale],
    env: test_env,
    protocol: 'tap',
    suite: 'cases',
    timeout: 900,
  )
endforeach

# The test NAME is test-NAME.c.
app_tests = [
  'cli-process',
  'faults',
  'file-limits',
  'handlers',
  'inheritance',
  'live',
  'many-files',
  'pipes',
  'released-pipelines',
  'shaping-properties',
  'written-workbooks',
]

foreach name : app_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    depends: plait_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'app',
    timeout: 300,
  )
endforeach

# A sanitizer's own instructions and memory would be measured too.
if get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  foreach name : ['growth', 'memory']
    test(name, find_program(name), args: plait_cli, protocol: 'tap', suite: 'app', timeout: 600)
  endforeach
endif

test('general-code', find_program('general-code'), protocol: 'tap', suite: 'app')
test('layers', find_program('layers'), protocol: 'tap', suite: 'app')

if get_option('editor')
  test('cycles', find_program('cycles'),
    args: [ui_library, 'graph', 'widgets', 'chart', 'canvas'],
    protocol: 'tap',
    suite: 'app',
  )
endif

test('schema-agreement', find_program('schema-agreement'),
  args: plait_cli,
  protocol: 'tap',
  suite: 'app',
  timeout: 600,
)

test('validate-agreement', find_program('validate-agreement'),
  args: plait_cli,
  protocol: 'tap',
  suite: 'app',
  timeout: 300,
)

test('reshaping-properties', find_program('reshaping-properties'),
  args: plait_cli,
  protocol: 'tap',
  suite: 'app',
  timeout: 600,
)

test('translations', find_program('translations'),
  args: [plait_cli, meson.current_build_dir()],
  depends: [catalogues, german_locale],
  protocol: 'tap',
  suite: 'app',
  timeout: 300,
)

generated_files = find_program('generated-files')
test('generated-files', generated_files, args: ['check', plait_cli], protocol: 'tap', suite: 'app')
run_target('refresh', command: [generated_files, 'refresh', plait_cli])

installed_checks = [
  'examples_run',
  'references_are_there',
  'translations_are_found',
  'cli_page_has_every_flag',
  'cli_completes',
]
if get_option('editor')
  installed_checks += [
    'editor_runs_an_example',
    'editor_is_documented',
    'desktop_file_is_valid',
    'metainfo_is_valid',
    'pipelines_have_a_type',
  ]
endif

test('installed', find_program('installed'),
  args: [meson.project_build_root(), get_option('prefix'), installed_checks],
  is_parallel: false,
  protocol: 'tap',
  suite: 'app',
  timeout: 300,
)
