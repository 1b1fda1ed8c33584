/* Ends the program in the middle of a run that cannot end by itself: one that is out of memory, or
 * is stuck after a signal. No output has changed by then, and as after a kill, the system takes
 * back its files and its programs. It still tells why, and writes a report without nodes. */
#pragma once

#include <glib.h>

/* Call first. From then on, running out of memory is an error like any other, and no crash. */
void plait_abandon_init (void);

/* @path may be NULL, and must last until it is set again. */
void plait_abandon_set_report (const char *path);

/* Abandons an interrupted run. It returns only if that has been ruled out. */
void plait_abandon_run (void);

/* Call before the first output changes. It does not return if the run is being abandoned. */
void plait_abandon_rule_out (void);
