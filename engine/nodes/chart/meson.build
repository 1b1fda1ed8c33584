engine_sources += files('chart-run.c')
