/* Rows held in memory, in order, and chained into groups of equal key. Groups are numbered as their
 * keys are first seen. Many threads may read an index that none is adding to. */
#pragma once

#include "engine/record/names.h"
#include "engine/store/batch-arena.h"

#define PLAIT_NO_ROW G_MAXUINT

typedef struct
{
  const char *text;
  guint length;
  guint next; /* The next row of its group, or PLAIT_NO_ROW. */
} PlaitIndexedRow;

typedef struct
{
  guint first;
  guint last;
} PlaitRowGroup;

typedef struct
{
  PlaitNames *keys;      /* Numbered as the groups are. */
  GArray *rows;          /* Of PlaitIndexedRow. */
  GArray *groups;        /* Of PlaitRowGroup. */
  PlaitBatchArena arena; /* It owns the rows' text. */
  guint first_repeat;    /* The first row that is not the first of its group, or PLAIT_NO_ROW. */

  /*< private >*/
  guint n_plain; /* Each group below this number starts at the row of the same number. */
} PlaitRowIndex;

PlaitRowIndex *plait_row_index_new (void);
void plait_row_index_free (PlaitRowIndex *index);

/* Whether @rows can be added without overflowing its counts and lengths. */
gboolean plait_row_index_has_room (const PlaitRowIndex *index, const PlaitBatch *rows);

/* Keeps @rows, or a copy. A row whose key is absent is in no group. */
void plait_row_index_add (PlaitRowIndex *index, PlaitBatch *rows, const PlaitSpan *keys);

/* About how much memory it takes. */
guint64 plait_row_index_get_size (const PlaitRowIndex *index);

static inline const PlaitIndexedRow *
plait_row_index_get_row (const PlaitRowIndex *index, guint row)
{
  return &g_array_index (index->rows, PlaitIndexedRow, row);
}

static inline const PlaitRowGroup *
plait_row_index_get_group (const PlaitRowIndex *index, guint group)
{
  return &g_array_index (index->groups, PlaitRowGroup, group);
}

/* While no key repeats, this needs no lookup, which saves a cache miss. */
static inline guint
plait_row_index_get_first (const PlaitRowIndex *index, guint group)
{
  return group < index->n_plain ? group : plait_row_index_get_group (index, group)->first;
}
