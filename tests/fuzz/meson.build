# The target NAME is fuzz-NAME.c, and its inputs are in corpus/NAME.
foreach name : ['csv', 'expression', 'json', 'ods', 'path', 'pipeline', 'schema', 'xlsx']
  sources = files('fuzz-' + name + '.c', 'fuzz.c')

  test('replay-' + name, executable('replay-' + name, sources, 'replay.c', dependencies: support_dep),
    args: [meson.current_source_dir() / 'corpus' / name],
    env: test_env,
    protocol: 'tap',
    suite: 'fuzz',
  )

  if cc.get_id() == 'clang'
    executable('fuzz-' + name, sources,
      build_by_default: false,
      dependencies: support_dep,
      link_args: ['-fsanitize=fuzzer'],
    )
  endif
endforeach
