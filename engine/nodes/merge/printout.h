/* Turns what a program prints into records. It takes JSON Lines, and also values spread over
 * several lines, as many tools print by default. A line that starts no value fails as its text. */
#pragma once

#include "engine/run/stage.h"

/* Make it with an empty text, which stays the caller's, and all else zero. */
typedef struct
{
  GString *text; /* Append what the program prints here. */

  /*< private >*/
  gsize n_tried;   /* Of @text, the bytes that were too few to make a value. */
  guint64 n_lines; /* That have ended before @text. */
} PlaitPrintout;

/* Sends the whole values that the text holds to the stage's Success. @is_flowing says that more is
 * likely to come at once, and @is_over that none will. */
gboolean plait_printout_send (PlaitPrintout *printout,
                              PlaitStage *stage,
                              gboolean is_flowing,
                              gboolean is_over,
                              GError **error);
