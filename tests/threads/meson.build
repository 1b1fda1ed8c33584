glib_order = shared_module('glib-order', 'glib-order.c',
  dependencies: dependency('glib-2.0').partial_dependency(compile_args: true),
  override_options: ['b_sanitize=none'],
)

test_env.set('LD_PRELOAD', glib_order.full_path())
test_env.set('TSAN_OPTIONS', 'suppressions=' + meson.current_source_dir() / 'races.supp')
