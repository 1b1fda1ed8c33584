/* SIGINT, SIGTERM and SIGHUP. They end the program at once with status 130, except during a run,
 * which is cancelled so that it can remove its temporary files and stop its programs. */
#pragma once

#include <gio/gio.h>

void plait_interrupt_init (void);

/* Between these two, a signal cancels @cancellable, and abandons a run that does not soon end.
 * After one that @has_written its outputs, a signal no longer makes the status a failure. */
void plait_interrupt_begin_run (GCancellable *cancellable);
void plait_interrupt_end_run (gboolean has_written);
