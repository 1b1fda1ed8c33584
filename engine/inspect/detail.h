/* One row of a listing in full. It reads the data, so use it off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"
#include "engine/record/json.h"

/* A longer value is cut, and ends in an ellipsis. Copying it gives all of it. */
#define PLAIT_MAX_DETAIL_BYTES 4000

typedef struct
{
  char *name;
  gboolean is_note;
  PlaitKind kind;
  char *text; /* Text as it is, anything else as indented JSON. */
} PlaitDetailField;

typedef struct
{
  guint64 number; /* The row's, from 1. */
  GArray *fields; /* Why it failed, if it did; then a PlaitDetailField for each column. */
} PlaitDetail;

/* Of the row that @line is in. The caller frees it. */
PlaitDetail *plait_detail_new (const PlaitListing *listing, guint64 line, GError **error);
void plait_detail_free (PlaitDetail *detail);

/* The plain text of one cell of a table, however long. The caller frees it. */
char *
plait_detail_dup_value (const PlaitListing *listing, guint64 line, guint column, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitDetail, plait_detail_free)
