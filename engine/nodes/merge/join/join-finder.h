/* Holds the rows of B, and finds the partners of each row of A among them. The rest of a join, from
 * its choice among those partners to its output, is the same for every finder.
 *
 * Add the rows of B, and then those of A if it takes them. Resolve it. Then begin a search for each
 * batch of A, in order. */
#pragma once

#include "engine/nodes/common/lookup/lookup.h"
#include "engine/nodes/merge/join/join-pairings.h"

/* The start of a finder's own state. */
typedef struct
{
  const PlaitFinderType *type;
  const PlaitJoinPlan *plan;
  PlaitStage *stage;

  guint64 n_rows;    /* Of B. */
  guint64 n_keyless; /* Of those, in an index finder. */
  PlaitMarks *marks; /* A PlaitMark for each. Whoever takes a partner marks it. */
  PlaitPairings pairings;

  guint64 n_tests; /* Of the condition, by its searches. */
  char *advice;    /* NULL, or how to do with fewer, once they are too many. Owned. */
  gboolean has_alerted;

  /* Both are settled once B has been added. */
  gboolean takes_a;
  gboolean reads_a; /* It reads the records of A as it is resolved, so they must all have come. */

  int threshold; /* In hundredths, once it is resolved; or PLAIT_NO_THRESHOLD. */
} PlaitFinder;

typedef struct
{
  PlaitSpan row; /* These are valid until the search goes on. */
  PlaitSpan measure;
  guint64 number;
} PlaitPartner;

typedef enum
{
  PLAIT_SEARCH_FOUND,
  PLAIT_SEARCH_ENDED,
  PLAIT_SEARCH_PAUSED, /* It must be collected before it goes on. */
} PlaitSearchStep;

/* The start of a search's own state. It belongs to one job. */
typedef struct
{
  PlaitFinder *finder;
  PlaitBatch *rows; /* Borrowed. */
  guint64 first;    /* The number of the first of them, in all of A. */
  PlaitSpanList *keys;

  guint row; /* The present one. Its caller moves it on, once the search of it has ended. */
  PlaitPartner partner;
  guint64 n_partners;    /* Of the row, with those that are passed over. Only in an index finder. */
  const GError *failure; /* Why the condition cannot be evaluated for the row, or NULL. */
  GError *error;         /* Why the run must stop, or NULL. Its caller may take it over. */
} PlaitPartnerSearch;

struct _PlaitFinderType
{
  gsize size;
  void (*init) (PlaitFinder *finder);
  void (*clear) (PlaitFinder *finder);

  /* On the scheduler's thread. @keys are those of plait_join_make_keys(). */
  gboolean (*add) (PlaitFinder *finder,
                   guint side,
                   PlaitBatch *rows,
                   const PlaitSpanList *keys,
                   GError **error);

  /* A step. @records_of_a may be NULL unless it reads them. */
  PlaitStep (*resolve) (PlaitFinder *finder, PlaitSpool *records_of_a, GError **error);

  /* Returns a new reference to some rows of B, the first of which is number @first. */
  PlaitBatch *(*read_b) (PlaitFinder *finder, guint64 first, GError **error);

  /* Once every search has been collected: adds its warnings to the report. May be NULL. */
  void (*finish) (PlaitFinder *finder);

  gsize search_size;
  gboolean (*begin_search) (PlaitPartnerSearch *search, GError **error);
  void (*clear_search) (PlaitPartnerSearch *search);

  /* These three run on any thread, or on the scheduler's where rows pair off. The partners of a row
   * come in B's order, though those that the plan passes over may be left out and marked instead.
   * Each partner, and perhaps other work, counts *@n_left down; at 0 the search pauses. So
   * it does at a pair that is put off: see plait_evaluator_set_in_turn(). */
  void (*prepare) (PlaitPartnerSearch *search);
  void (*start_row) (PlaitPartnerSearch *search);
  PlaitSearchStep (*next) (PlaitPartnerSearch *search, gboolean is_in_turn, guint *n_left);

  /* On the scheduler's thread, after each piece of work. */
  gboolean (*collect) (PlaitPartnerSearch *search, GError **error);
};

/* For keys that must be equal, and for all else. */
extern const PlaitFinderType plait_hash_finder;
extern const PlaitFinderType plait_index_finder;

/* Of the type that the plan's matcher names. Both must outlive it. Call it from start, unless the
 * stage has asked for its workspace. */
PlaitFinder *plait_finder_new (const PlaitJoinPlan *plan, PlaitStage *stage);
void plait_finder_free (PlaitFinder *finder);

/* Gives it advice if @n_tests of the condition are too many for its rows and so many of A. */
void plait_finder_weigh_tests (PlaitFinder *finder, guint64 n_rows_of_a, guint64 n_tests);

/* Once every search has been collected: adds the warnings to the report. */
void plait_finder_finish (PlaitFinder *finder);

/* On the scheduler's thread. @rows must outlive the result. */
PlaitPartnerSearch *
plait_partner_search_new (PlaitFinder *finder, PlaitBatch *rows, guint64 first, GError **error);
void plait_partner_search_free (PlaitPartnerSearch *search);

/* On any thread, before the first row is started. */
void plait_partner_search_prepare (PlaitPartnerSearch *search);

/* For a finder's collect: the condition has been tested @n_tests more times. */
void plait_partner_search_count_tests (const PlaitPartnerSearch *search, guint64 n_tests);

/* Says in a @failure of the condition that it was with the row @b. */
void plait_join_place_failure (GError **failure, PlaitSpan b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPartnerSearch, plait_partner_search_free)
