/* Chooses which of a field's values get a bar or a colour of their own, and in what order. The rest
 * share the last place, as "Other". However many values there are, it chooses exactly, since what
 * does not fit in its table goes to a sorter.
 *
 * Add every row's value, settle, and then find each row's place. It is for one thread. */
#pragma once

#include "engine/chart/values.h"
#include "engine/store/workspace.h"

#define PLAIT_MAX_CHART_LABEL_CHARACTERS 48

typedef struct _PlaitCategories PlaitCategories;

typedef enum
{
  PLAIT_CATEGORIES_AS_SEEN,
  PLAIT_CATEGORIES_BY_VALUE,
  PLAIT_CATEGORIES_BY_CODE,
  PLAIT_CATEGORIES_LARGEST_FIRST,
} PlaitCategoryOrder;

/* Up to @most values all get a place. Of more, the @kept that have the largest sums do, or for any
 * other @op the most rows. @workspace and @type must outlive it. */
PlaitCategories *plait_categories_new (const PlaitWorkspace *workspace,
                                       const PlaitColumnType *type,
                                       PlaitChartOp op,
                                       guint most,
                                       guint kept);
void plait_categories_free (PlaitCategories *categories);

/* @value is JSON, and all blanks are one value. Settling tells of any fault. */
void plait_categories_add (PlaitCategories *categories, PlaitSpan value, double y);
gboolean plait_categories_settle (PlaitCategories *categories, GError **error);

/* Whether the rows look sorted or grouped: those of a value stood together, or it had no more than
 * @n_series. */
gboolean plait_categories_look_ordered (const PlaitCategories *categories, guint n_series);

/* Whether all are a number and a letter, such as 7A and 10B, and came sorted neither by that nor by
 * their heights. */
gboolean plait_categories_are_loose_codes (PlaitCategories *categories);

/* Gives out the places, and returns their labels in an array that the caller unrefs. */
GPtrArray *plait_categories_arrange (PlaitCategories *categories, PlaitCategoryOrder order);

/* How many values share the last place; 0 if none do. */
guint64 plait_categories_count_others (const PlaitCategories *categories);
guint plait_categories_find (PlaitCategories *categories, PlaitSpan value);
