/* The commands of plait-cli, each of which has a file of its own. */
#pragma once

#include <glib.h>

typedef enum
{
  PLAIT_EXIT_DONE = 0,
  PLAIT_EXIT_FAILED = 1,
  PLAIT_EXIT_USAGE = 2, /* Also a pipeline with problems. */
  PLAIT_EXIT_INTERRUPTED = 130,
} PlaitExit;

typedef struct
{
  const char *name;
  const char *operands; /* A word for each, marked with N_(), or NULL. "[WORD]" is optional. */
  const char *summary;  /* Marked with N_(). */

  /* @arguments starts with the command's name. */
  PlaitExit (*main) (GStrv arguments);
} PlaitCommand;

extern const PlaitCommand plait_run_command;
extern const PlaitCommand plait_preview_command;
extern const PlaitCommand plait_merge_command;
extern const PlaitCommand plait_explain_command;
extern const PlaitCommand plait_check_command;
extern const PlaitCommand plait_trace_command;
extern const PlaitCommand plait_nodes_command;
extern const PlaitCommand plait_schema_command;

/* In the user's language. */
const char *plait_command_get_operands (const PlaitCommand *command);

/* Returns a parser of @command's flags, for the caller to add to and free. */
GOptionContext *plait_command_new_context (const PlaitCommand *command);

/* Reads the flags, and returns the operands for the caller to free. For bad usage it prints an
 * error and returns NULL. Flags are read as bytes, so that the locale changes nothing. */
GStrv plait_command_parse (const PlaitCommand *command, GOptionContext *context, GStrv arguments);

/* Each of these prints an error and returns FALSE if its argument will not do. NULL, from a flag
 * that was not given, always passes. */

/* That @argument is UTF-8. */
gboolean plait_command_check_text (const char *argument);

/* That a flag which takes one value has no second, which would silently replace the first. */
gboolean plait_command_check_once (const char *flag, GStrv values);

/* That @text is a whole number in range. If there is one, it is put in @count. */
gboolean plait_command_read_count (const char *flag,
                                   const char *text,
                                   guint64 least,
                                   guint64 most,
                                   guint64 *count);
