/* A page that says why there is nothing to show. It fits where an AdwStatusPage would not. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_STATUS (plait_status_get_type ())
G_DECLARE_FINAL_TYPE (PlaitStatus, plait_status, PLAIT, STATUS, AdwBin)

/* All of it is plain text. */
typedef struct
{
  const char *icon;  /* NULL for a spinner. */
  const char *style; /* The icon's CSS class; NULL to dim it. */
  const char *title;
  const char *description; /* May be NULL. */

  /* The button shows only where its action exists and is enabled. */
  const char *button;
  const char *action;
  const char *target; /* May be NULL. */

  /* Buttons that settle the failure of the node @asker, or NULL. */
  const GPtrArray *answers;
  const char *asker;
} PlaitStatusText;

void plait_status_show (PlaitStatus *self, const PlaitStatusText *text);
