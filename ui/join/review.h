/* The page on which a person accepts and rejects a join's doubtful pairs: Review in a similar join,
 * and Near Misses in an exact one.
 *
 * A decision is an edit of the node, and the rows show what the node holds. While only decisions
 * change, no row moves or goes, and new ones come last. After any other change the page is disabled
 * until it is explained anew. So a key or a click always reaches the pair that was on show.
 *
 * Advice comes and goes, so it stands under the rows. It activates "advice.fix" as an advice bar
 * does, and "advice.similar" for its offer of similar text. */
#pragma once

#include <adwaita.h>

#include "ui/join/adviser.h"

#define PLAIT_TYPE_REVIEW (plait_review_get_type ())
G_DECLARE_FINAL_TYPE (PlaitReview, plait_review, PLAIT, REVIEW, AdwBin)

/* Returns a floating widget. @adviser must last for as long as it is on show. */
PlaitReview *plait_review_new (const PlaitAdviser *adviser);

/* Whether it has, or would have, anything to show. */
gboolean plait_review_has_content (PlaitReview *self);

/* Follows the adviser and its node. Call it only while it has content. */
void plait_review_update (PlaitReview *self);

/* Gives the focus to the pair that is to be decided next. */
void plait_review_focus_pair (PlaitReview *self);
