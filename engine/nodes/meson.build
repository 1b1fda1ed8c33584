engine_sources += files('registry.c')

# The types may use what is in common, and not each other.
subdir('common')
subdir('files')
subdir('merge')
subdir('compare')
subdir('steer')
subdir('shape')
