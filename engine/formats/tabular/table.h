/* How records of any shape become the columns and cells of a table.
 *
 * Columns come in first-seen order. A nested object's members become columns "outer.inner", an
 * array record's cells columns "0", "1" ..., and a scalar record goes in a column "value".
 * Add records, call plait_table_settle(), then read. Doing so again may renumber the columns.
 * Threads may share a table while none of them changes it. */
#pragma once

#include "engine/record/columns.h"

typedef struct _PlaitTable PlaitTable;

PlaitTable *plait_table_new (void);
void plait_table_free (PlaitTable *table);

/* Each fails only past PLAIT_MAX_COLUMNS, and keeps the columns that fitted. Adding a table is
 * the same as adding the records that it has seen. */
gboolean plait_table_add_record (PlaitTable *table, PlaitSpan record, GError **error);
gboolean plait_table_add_table (PlaitTable *table, const PlaitTable *other, GError **error);

/* Puts the columns of @model first, in its order. Those of an object that records hold where
 * @model has null go in that place. */
void plait_table_follow_model (PlaitTable *table, PlaitSpan model);

/* Numbers and names the columns. */
void plait_table_settle (PlaitTable *table);

guint plait_table_get_n_columns (const PlaitTable *table);

/* Plain text, and also NUL-terminated. Valid until the table is next settled. */
PlaitSpan plait_table_get_name (const PlaitTable *table, guint column);

/* The path of the column's field, for the caller to free; NULL for that of scalar records. */
char *plait_table_dup_path (const PlaitTable *table, guint column);

/* Returns the type that @columns, which may be NULL, gives each column of the settled table. The
 * caller frees the array. */
PlaitColumnType *plait_table_dup_types (const PlaitTable *table, const PlaitColumns *columns);

/* FALSE if it has seen only arrays, whose cells have no names of their own. */
gboolean plait_table_has_header (const PlaitTable *table);

/* How a record went into cells. Two of these combine with &. */
typedef enum
{
  PLAIT_FIT_NONE = 0,   /* A value has no column, as may be so in a record that was never added. */
  PLAIT_FIT_HIDING = 1, /* A name is repeated, and its last value hides another. */
  PLAIT_FIT_WHOLE = 3,
} PlaitRecordFit;

/* Sets each of @cells, one for a column, to a JSON value in @record or to an absent span.
 * @scratch is overwritten. */
PlaitRecordFit
plait_table_split (const PlaitTable *table, PlaitSpan record, PlaitSpan *cells, GString *scratch);

/* Sets the error for a record whose @fit is not whole, and returns FALSE. */
gboolean plait_table_refuse_record (PlaitSpan record, PlaitRecordFit fit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTable, plait_table_free)
