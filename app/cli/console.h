/* Standard output and standard error. Whatever goes to standard error has its control characters
 * spelled out, and takes the place of the progress line. */
#pragma once

#include <glib/gi18n.h>

#include "app/cli/command.h"

/* Call first. It also keeps files from taking the place of a closed standard stream. */
void plait_console_init (void);

/* Each prints whole lines to standard error. @frame takes the message in its "%s". */
void plait_console_say_framed (const char *frame, const char *format, ...) G_GNUC_PRINTF (2, 3);
#define plait_console_say(...) plait_console_say_framed ("%s", __VA_ARGS__)
#define plait_console_warn(...) plait_console_say_framed (_ ("Warning: %s"), __VA_ARGS__)
#define plait_console_error(...) plait_console_say_framed (_ ("Error: %s"), __VA_ARGS__)

/* How many columns of a terminal the valid UTF-8 @text takes. */
int plait_console_measure (const char *text);

/* For a terminal, from any thread. */
void plait_console_show_progress (const char *text);
void plait_console_clear_progress (void);

/* Whether standard output is a pipe that its reader has closed, as "head" does. */
gboolean plait_console_reader_has_left (void);

/* Writes a command's result to standard output, or prints an error if it cannot. */
PlaitExit plait_console_print (const char *text);
