/* Tries an exact join as a similar one, which rates its near misses and says what that would gain.
 * Past a size it tries only the keys that are listed, so that explaining stays quick. */
#pragma once

#include "engine/explain/explanation.h"

typedef struct _PlaitMissRating PlaitMissRating;

/* Call from start, in the place of an exact join that has its keys. @stage must outlive it. */
PlaitMissRating *plait_miss_rating_new (PlaitStage *stage);
void plait_miss_rating_free (PlaitMissRating *rating);

gboolean
plait_miss_rating_add_rows (PlaitMissRating *rating, guint side, PlaitBatch *rows, GError **error);

/* A step, for once @explanation has its forecast and its near misses. It may give those a likelier
 * nearest key, and sets the doubtful pairs and the offer of similar text. */
PlaitStep
plait_miss_rating_step (PlaitMissRating *rating, PlaitExplanation *explanation, GError **error);
