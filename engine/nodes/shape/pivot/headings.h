/* The columns of a cross-tab, numbered from 0 as their values were first seen. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/record/batch.h"
#include "engine/record/names.h"
#include "engine/record/numeric-text.h"
#include "engine/record/path.h"

typedef struct
{
  guint count;

  /* Once they are arranged. */
  guint *places;            /* Where each column stands, from 0. */
  PlaitBatchBuilder *names; /* As JSON, place by place. */
  char *clash;              /* The first name that had to be numbered, or NULL. */

  /*< private >*/
  const PlaitPath *path;
  const char *const *key_names;
  PlaitNames *keys;
  PlaitBatchBuilder *values; /* The first spelling of each. */
} PlaitHeadings;

/* They are the values at @path, and stand after @key_names. Both must outlive the result. */
PlaitHeadings *plait_headings_new (const PlaitPath *path, const char *const *key_names);
void plait_headings_free (PlaitHeadings *headings);

/* Sets @columns to that of each record of @batch, given its value's key or an absent one. It fails
 * as soon as there are more than a table may have. */
gboolean plait_headings_add (PlaitHeadings *headings,
                             const PlaitBatch *batch,
                             const PlaitSpan *keys,
                             guint *columns,
                             GError **error);

/* Sorts and names them, once all have been added. @type is that of their values. */
void plait_headings_arrange (PlaitHeadings *headings, const PlaitColumnType *type);
