/* Standard output and standard error. Whatever goes to standard error has its control characters
 * spelled out, and takes the place of the progress line. */
#pragma once

#include "app/cli/command.h"

/* Call first. It also keeps files from taking the place of a closed standard stream. */
void plait_console_init (void);

/* Each prints whole lines to standard error. */
void plait_console_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plait_console_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plait_console_error (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* How many columns of a terminal the valid UTF-8 @text takes. */
int plait_console_measure (const char *text);

/* For a terminal, from any thread. */
void plait_console_show_progress (const char *text);
void plait_console_clear_progress (void);

/* Whether standard output is a pipe that its reader has closed, as "head" does. */
gboolean plait_console_reader_has_left (void);

/* Writes a command's result to standard output, or prints an error if it cannot. */
PlaitExit plait_console_print (const char *text);
