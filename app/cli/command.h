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
  const char *operands; /* As the help shows them, marked with N_(); NULL for none. */
  const char *summary;  /* Marked with N_(). */
  guint fewest_operands;
  guint most_operands;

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

/* Reads the flags, and returns the operands for the caller to free. For bad usage it says what is
 * wrong and returns NULL. Flags are read as bytes, so that the locale changes nothing. */
GStrv plait_command_parse (const PlaitCommand *command, GOptionContext *context, GStrv arguments);

/* Says so, and returns FALSE, if @argument is not UTF-8. NULL passes. */
gboolean plait_command_check_text (const char *argument);

/* For a flag that takes one value, of which a second would silently replace the first. It says so
 * if there are more @values, which may be NULL, and returns FALSE. */
gboolean plait_command_check_once (const char *flag, GStrv values);
