cli_sources = files(
  'amounts.c',
  'check.c',
  'command.c',
  'console.c',
  'interrupt.c',
  'job.c',
  'main.c',
  'merge-wording.c',
  'merge.c',
  'nodes.c',
  'overrides.c',
  'page.c',
  'preview.c',
  'readiness.c',
  'run.c',
  'schema.c',
  'summary.c',
  'trace.c',
)

cli_sources += import('gnome').compile_resources('cli-resources', 'cli.gresource.xml')
