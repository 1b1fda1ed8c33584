engine_sources += files(
  'fingerprint.c',
  'preview-compute.c',
  'preview.c',
  'result.c',
  'summary.c',
)
