/* Exits in the middle of a run that cannot end by itself, because it is out of memory or stuck
 * after a signal. No output has changed by then, and the system removes the run's temporary files
 * and ends its programs. The reason is printed, and a report without nodes is written. */
#pragma once

#include <glib.h>

/* Call first. From then on, running out of memory gives an error message instead of a crash. */
void plait_abandon_init (void);

/* @path may be NULL, and must last until it is set again. */
void plait_abandon_set_report (const char *path);

/* Exits from an interrupted run. It returns only if outputs have begun to change. */
void plait_abandon_run (void);

/* Call before the first output changes. It does not return if the program is already exiting. */
void plait_abandon_forbid (void);
