engine_sources += files('validate-run.c')
