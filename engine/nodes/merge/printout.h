/* Turns what a program prints into records. It takes JSON Lines, and also values spread over
 * several lines, as many tools print by default. A line that starts no value fails as its text. */
#pragma once

#include "engine/run/stage.h"

typedef struct
{
  GString *text; /* Append what the program prints here. */

  /*< private >*/
  gsize n_tried; /* Of @text, the bytes that were too few to make a value. */
  guint64 line;  /* The one that @text starts on. */
} PlaitPrintout;

void plait_printout_init (PlaitPrintout *printout);
void plait_printout_clear (PlaitPrintout *printout);

/* Sends the whole values that the text holds to the stage's Success. @is_flowing says that more is
 * likely to come at once, and @is_over that none will. */
gboolean plait_printout_send (PlaitPrintout *printout,
                              PlaitStage *stage,
                              gboolean is_flowing,
                              gboolean is_over,
                              GError **error);
