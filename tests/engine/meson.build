# The test NAME is test-NAME.c.
engine_tests = [
  'join-properties',
  'preview',
  'progress',
  'record',
  'scheduler',
  'decimal',
  'explain',
  'explain-properties',
  'expression',
  'feed',
  'fields',
  'formats-round-trip',
  'formats-xlsx',
  'io',
  'listing',
  'listing-spilling',
  'machine',
  'order',
  'pipeline-check',
  'pipeline-file',
  'pipeline-node',
  'shortcuts',
  'source-files',
  'spilling',
  'store',
  'trace-properties',
  'tree',
]

foreach name : engine_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
