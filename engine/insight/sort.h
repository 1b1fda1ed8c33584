/* Puts rows in the order of one column, as a Sort node would. */
#pragma once

#include "engine/insight/survey.h"

/* Rows with equal values keep their order. */
PlaitRows *plait_sort_rows (PlaitRows *rows,
                            PlaitSurvey *survey,
                            guint column,
                            gboolean descending,
                            GCancellable *cancellable,
                            GError **error);
