/* The search of an index finder: from the groups that its type chooses for a row, to the partners.
 */
#pragma once

#include "engine/nodes/merge/join/index/pair-tester.h"

struct _PlaitIndexSearch
{
  PlaitPartnerSearch base;
  PlaitIndexFinder *finder;
  gpointer tools; /* Its type's. */
  GString *scratch;

  /* Of the present row. */
  PlaitSpan a;
  PlaitEntry key;
  PlaitPairTester tester;

  /*< private >*/
  gboolean is_settled;
  GArray *cursors;  /* One in each group that is chosen. */
  GArray *partners; /* Those that are to be given. */
  guint n_given;
  GString *partner;
  GString *measure;

  /* What waits to be collected. */
  GArray *pairings; /* Under a condition, */
  GArray *visits;   /* and otherwise. */
  guint64 n_counted_tests;
};

/* For an index type's look_ahead: prefetches the first row of each of @count @groups. */
void plait_index_search_fetch_groups (const PlaitIndexSearch *search,
                                      const guint64 *groups,
                                      guint count);

/* For its choose. */
void plait_index_search_add_group (PlaitIndexSearch *search, PlaitChosenGroup chosen);

/* The functions of PlaitFinderType. */
gboolean plait_index_search_begin (PlaitPartnerSearch *search, GError **error);
void plait_index_search_clear (PlaitPartnerSearch *search);
void plait_index_search_prepare (PlaitPartnerSearch *search);
void plait_index_search_start_row (PlaitPartnerSearch *search);
PlaitSearchStep
plait_index_search_next (PlaitPartnerSearch *search, gboolean is_in_turn, guint *n_left);
gboolean plait_index_search_collect (PlaitPartnerSearch *search, GError **error);
