/* The finder for all but equal keys. It stores the rows, and an index type sorts those of B into
 * groups, such as the rows at one value, and chooses some groups for each row of A. Their rows that
 * meet the condition are its partners. All of it is in a pager, so it spills.
 *
 * The key of a row is an entry (entry.h): the number of its spelling (decisions.h), the key of its
 * partition, and its value. Rows are compared only within a partition. */
#pragma once

#include "engine/nodes/merge/join/index/free-rows.h"

typedef struct
{
  PlaitPagedLists rows;
  PlaitValueIndex *values;
} PlaitIndexedSide;

/* What pairing off has given a row of A. */
typedef struct
{
  guint32 b;          /* One more than a row's number; 0 for none. */
  guint16 similarity; /* In hundredths. */
  guint16 has_failed; /* That row is no partner: the condition cannot be evaluated with it. */
} PlaitAssignment;

typedef struct
{
  PlaitFinder base;
  const PlaitIndexType *type;
  gpointer state; /* The type's. */
  PlaitPager *pager;
  PlaitIndexedSide sides[PLAIT_N_SIDES]; /* A's is empty unless it takes those rows. */
  GString *scratch[2];                   /* For adding. */

  const PlaitPagedLists *groups; /* Of B's row numbers, as guint32s in order. */

  /* Only where rows pair off. */
  PlaitFreeRows free_rows;
  PlaitPagedArray *assignments; /* NULL unless the type does that itself. */

  /*< private >*/
  guint phase;
  PlaitMarks marks;
  PlaitMarks visits;
} PlaitIndexFinder;

typedef struct _PlaitIndexSearch PlaitIndexSearch;

typedef struct
{
  guint64 group;
  guint similarity;
} PlaitChosenGroup;

struct _PlaitIndexType
{
  gsize state_size;                         /* The state starts as zeros. */
  void (*clear) (PlaitIndexFinder *finder); /* May be NULL. */

  /* Whether it needs all of A before it can search. May be NULL. */
  gboolean (*takes_a) (const PlaitJoinPlan *plan);

  /* Adds the row @number to the values of its @side. */
  gboolean (*add) (PlaitIndexFinder *finder,
                   guint side,
                   guint32 number,
                   const PlaitEntry *key,
                   GError **error);

  /* These three come in turn, once the values are finished. The first sets the groups. The second
   * is a step. The last fills in the assignments, if rows pair off and not simply in order. The
   * first and the last are alone with the finder, on any thread. Only the first is required. */
  gboolean (*build) (PlaitIndexFinder *finder, GError **error);
  PlaitStep (*study) (PlaitIndexFinder *finder);
  gboolean (*pair_off) (PlaitIndexFinder *finder, GError **error);

  /* What each search needs of its own. Both may be NULL. */
  gpointer (*make_tools) (const PlaitIndexFinder *finder);
  GDestroyNotify free_tools;

  /* Called before the search's present row, for a burst of @count from it on, so that their waits
   * for memory overlap: see fetch.h. May be NULL. */
  void (*look_ahead) (PlaitIndexSearch *search, guint count);

  /* Adds to the groups of the search's present row, which has @key. They share no row. */
  void (*choose) (PlaitIndexSearch *search, const PlaitEntry *key);

  /* Appends the distance or the score of the present partner. NULL if there is none. */
  void (*measure) (PlaitIndexSearch *search, guint similarity, GString *out);

  void (*finish) (PlaitIndexFinder *finder); /* As in PlaitFinderType. May be NULL. */
};

/* Appends to a row's @partition, which holds its equal keys, and to its @value. Returns FALSE if
 * the row can match nothing. */
typedef gboolean (*PlaitRowEncoder) (gpointer data,
                                     const PlaitSidePlan *side,
                                     PlaitSpan row,
                                     GString *partition,
                                     GString *value);

/* A matcher's make_keys. */
PlaitSpanList *plait_index_make_keys (const PlaitJoinPlan *plan,
                                      guint side,
                                      const PlaitBatch *rows,
                                      PlaitRowEncoder encode,
                                      gpointer data);

/* A matcher's explain_unmatched. The translated sentence @format has a %s for the compared values.
 */
char *plait_index_explain_unmatched (const PlaitJoinPlan *plan,
                                     guint side,
                                     PlaitSpan row,
                                     const char *format);

/* Whether the @decisions on the row @a rule out a @group, whose values are @normal. */
gboolean plait_index_finder_is_rejected (const PlaitIndexFinder *finder,
                                         const GPtrArray *decisions,
                                         PlaitSpan a,
                                         PlaitSpan normal,
                                         guint32 group);

static inline PlaitAssignment
plait_index_finder_get_assignment (const PlaitIndexFinder *finder, guint64 a)
{
  PlaitAssignment assignment;

  plait_paged_array_read (finder->assignments, a, &assignment, sizeof assignment);
  return assignment;
}

/* It marks the partner as used. */
void plait_index_finder_assign (PlaitIndexFinder *finder, guint64 a, PlaitAssignment assignment);
