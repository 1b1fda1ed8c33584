/* What makes two rows partners. A matcher gives each row a key, and a finder (join-finder.h) goes
 * by those. Its functions run on any thread. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/nodes/merge/method.h"

/* A range has two ends. */
#define PLAIT_MAX_COMPARED 2

typedef struct _PlaitJoinPlan PlaitJoinPlan;
typedef struct _PlaitFinderType PlaitFinderType;
typedef struct _PlaitIndexType PlaitIndexType;

struct _PlaitMatcher
{
  gboolean is_keyed; /* It goes by fields that the user chose, so repeats are worth a warning. */
  PlaitReason unmatched_reason;

  /* How its rows are indexed and searched; NULL if those with equal keys are partners. */
  const PlaitIndexType *index;

  /* The settings that name the fields which it compares beside the key, and the one that names the
   * field for a pair's distance or score. Any may be NULL. */
  const char *compared[PLAIT_N_SIDES][PLAIT_MAX_COMPARED];
  const char *measure;

  /* Returns the keys of a whole batch, as plait_join_make_keys() does. */
  PlaitSpanList *(*make_keys) (const PlaitJoinPlan *plan,
                               guint side,
                               const PlaitBatch *rows,
                               guint64 first);

  /* Returns a sentence on why @row of @side has no partner, for the caller to free. */
  char *(*explain_unmatched) (const PlaitJoinPlan *plan, guint side, PlaitSpan row);

  /* For a @row that has no key: fails if that is because it is malformed, and not merely blank. May
   * be NULL. */
  gboolean (*check_row) (const PlaitJoinPlan *plan, guint side, PlaitSpan row, GError **error);
};

extern const PlaitMatcher plait_key_matcher;
extern const PlaitMatcher plait_position_matcher;
extern const PlaitMatcher plait_every_pair_matcher;

/* For equal keys, under decisions that another key cannot stand for. */
extern const PlaitMatcher plait_decided_key_matcher;

extern const PlaitMatcher plait_nearest_matcher;
extern const PlaitMatcher plait_range_matcher;
extern const PlaitMatcher plait_similar_matcher;

/* The explain_unmatched of a matcher that goes by keys alone. */
char *plait_join_explain_key (const PlaitJoinPlan *plan, guint side, PlaitSpan row);
