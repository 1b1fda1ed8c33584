/* A row of a review: A's values over those of its candidates in B, the best first, with buttons to
 * accept and reject them. It stands for the same pairs for as long as it lives.
 *
 * A button emits "decided" with the place of its candidate and the PlaitVerdict that it asks for,
 * both as guints. The row shows a verdict only once it is told of it. */
#pragma once

#include <adwaita.h>

#include "engine/explain/explanation.h"
#include "ui/join/verdicts.h"

#define PLAIT_TYPE_DOUBT_ROW (plait_doubt_row_get_type ())
G_DECLARE_FINAL_TYPE (PlaitDoubtRow, plait_doubt_row, PLAIT, DOUBT_ROW, GtkListBoxRow)

/* Returns a floating row, which keeps a copy of what it needs of @doubt. */
PlaitDoubtRow *plait_doubt_row_new (const PlaitDoubt *doubt, PlaitMatch match);

/* The pair with the candidate at @place, whose texts belong to the row. Its @b is NULL if there is
 * no such candidate. */
PlaitPairVerdict plait_doubt_row_get_pair (PlaitDoubtRow *self, guint place);

/* Whether it has a verdict on the best candidate, or has accepted another. */
gboolean plait_doubt_row_is_decided (PlaitDoubtRow *self);

void plait_doubt_row_show_verdicts (PlaitDoubtRow *self, GHashTable *verdicts);

/* Takes its standing from the @doubts of a later explanation, which was made with @verdicts.
 * Returns its place among them, or -1. */
int plait_doubt_row_follow (PlaitDoubtRow *self, const GArray *doubts, GHashTable *verdicts);
