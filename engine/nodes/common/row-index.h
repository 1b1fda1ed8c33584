/* The rows of one input, held in order and chained into groups of equal key. Groups are numbered
 * by whoever adds the rows. Many threads may read an index that none is adding to. */
#pragma once

#include "engine/record/batch.h"
#include "engine/record/names.h"

#define PLAIT_NO_ROW G_MAXUINT

typedef struct
{
  PlaitSpan text;
  guint group; /* PLAIT_NO_NAME for a row that matches nothing. */
  guint next;  /* The next row of its group, or PLAIT_NO_ROW. */
  guint marks; /* For the index's user, and zero at first. */
} PlaitIndexedRow;

typedef struct
{
  guint first; /* Both are PLAIT_NO_ROW in a group that this input has no row of. */
  guint last;
} PlaitRowGroup;

typedef struct
{
  GArray *rows;       /* Of PlaitIndexedRow. */
  GArray *groups;     /* Of PlaitRowGroup. */
  GPtrArray *batches; /* They keep the rows' text alive. */
} PlaitRowIndex;

void plait_row_index_init (PlaitRowIndex *index);
void plait_row_index_clear (PlaitRowIndex *index);

/* Takes a reference to @rows. @groups has a number for each, below @n_groups, or PLAIT_NO_NAME. */
void
plait_row_index_add (PlaitRowIndex *index, PlaitBatch *rows, const guint *groups, guint n_groups);

/* Makes room for groups that only other inputs have rows of. */
void plait_row_index_widen (PlaitRowIndex *index, guint n_groups);

/* Returns the first row of @group and takes it out of the group; NULL if it has none left. */
PlaitIndexedRow *plait_row_index_pop (PlaitRowIndex *index, guint group);

static inline PlaitIndexedRow *
plait_row_index_get_row (const PlaitRowIndex *index, guint row)
{
  return &g_array_index (index->rows, PlaitIndexedRow, row);
}

static inline const PlaitRowGroup *
plait_row_index_get_group (const PlaitRowIndex *index, guint group)
{
  return &g_array_index (index->groups, PlaitRowGroup, group);
}
