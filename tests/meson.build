test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
})

if get_option('b_sanitize') == 'thread'
  subdir('threads')
endif
subdir('support')
subdir('engine')
subdir('app')
subdir('docs')
subdir('fuzz')
if get_option('editor')
  subdir('ui')
  subdir('journeys')
  subdir('bench')
endif
