/* The matches of one batch of asking rows, and a cursor over the matches of one such row. Both work
 * the same whether or not the lookup has spilled. */
#pragma once

#include "engine/nodes/common/lookup/lookup.h"

typedef struct _PlaitMatches PlaitMatches;

/* On the scheduler's thread: returns those of the next @count rows, for the caller to free. */
PlaitMatches *plait_matches_take (PlaitLookup *lookup, guint count, GError **error);
void plait_matches_free (PlaitMatches *matches);

/* On any thread: looks up the rows' @keys. Call it first, except with PLAIT_LOOKUP_GROUPS. */
void plait_matches_find (PlaitMatches *matches, const PlaitSpan *keys);

/* Whether the lookup holds several rows with the key of @row. */
gboolean plait_matches_has_several (const PlaitMatches *matches, guint row);

/* On the scheduler's thread, for each row in turn: counts that @row has asked, and returns whether
 * it is the second to ask for a key that the lookup holds. */
gboolean plait_matches_count_ask (PlaitMatches *matches, guint row);

/* The cursor. It starts as zeros, and may be restarted for as long as its matches exist. */
typedef struct
{
  PlaitSpan text; /* Absent past the last row. Else valid until the cursor moves. */
  guint64 number;
  guint64 place; /* For going back to this row. */
  GError *error; /* It has ended early, and this is why. */

  /*< private >*/
  const PlaitMatches *matches;
  guint64 next;
  guint64 end;
  gboolean is_filed;
  GString *window; /* Of the file, from @window_start on. */
  guint64 window_start;
} PlaitCandidate;

void plait_candidate_clear (PlaitCandidate *candidate);

/* Goes to the first row that there is for @row. Starting rows in order is quickest. */
void plait_candidate_start (PlaitCandidate *candidate, const PlaitMatches *matches, guint row);

/* On the scheduler's thread: the same for the first that has not been marked as used. */
void plait_candidate_start_unused (PlaitCandidate *candidate, PlaitMatches *matches, guint row);

void plait_candidate_advance (PlaitCandidate *candidate);

/* Goes to a @place that any cursor had, which was started at the same row. */
void plait_candidate_go_to (PlaitCandidate *candidate, guint64 place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitMatches, plait_matches_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitCandidate, plait_candidate_clear)
