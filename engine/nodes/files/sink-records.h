/* The records that a sink writes, and the portions of them that each fill a file or a sheet. */
#pragma once

#include "engine/formats/book-writer.h"
#include "engine/run/stage.h"

/* Reference-counted, since another sink may write them. It owns its members. */
typedef struct
{
  PlaitNode *node;                 /* With the format that its real path stands for. */
  const PlaitBookWriterType *book; /* NULL unless that is a workbook's. */
  PlaitTable *table;               /* NULL unless it is a table's. */
  PlaitColumns *columns;           /* The input's, or NULL. */
  PlaitSpool *spool;               /* NULL for records that are written as they come. */
  PlaitWriter *encoder;
} PlaitSinkRecords;

/* It owns its members. */
typedef struct
{
  PlaitSinkRecords *records;
  guint64 first; /* In the spool. */
  guint64 count;
  char *path;
  char *sheet; /* NULL outside a workbook. */
  gint64 sheet_order;
  gboolean is_filler; /* It is written only if its workbook would have no sheet. */
} PlaitPortion;

/* @path is the real one of the sink @node. */
PlaitSinkRecords *plait_sink_records_new (const PlaitNode *node, const char *path);
PlaitSinkRecords *plait_sink_records_ref (PlaitSinkRecords *records);
void plait_sink_records_unref (PlaitSinkRecords *records);

/* Each of these two submits a job, which sets @error later, unless that is set by then. */

/* Adds the columns of @batch to the table. */
void plait_sink_records_find_columns (PlaitSinkRecords *records,
                                      PlaitStage *stage,
                                      PlaitBatch *batch,
                                      GError **error);

/* Shows @batch to a workbook's encoder. @n_before records are above it in its sheet. */
void plait_sink_records_survey (PlaitSinkRecords *records,
                                PlaitStage *stage,
                                PlaitBatch *batch,
                                guint64 n_before,
                                GError **error);

/* Settles the table, with the columns that the input knows of. */
gboolean plait_sink_records_settle (PlaitSinkRecords *records, PlaitStage *stage, GError **error);

/* Replaces the encoder, keeping its count of what was altered, and adds to @out what it writes
 * first. A workbook's writes nothing yet, and takes NULL. */
gboolean plait_sink_records_renew_encoder (PlaitSinkRecords *records, GString *out, GError **error);

/* An empty array of PlaitPortion, which owns them. */
GArray *plait_portions_new (void);

/* Adds a portion to @portions, and takes over @path and @sheet. The result is valid until the next
 * is added. */
PlaitPortion *
plait_portions_add (GArray *portions, PlaitSinkRecords *records, char *path, char *sheet);

/* Returns a new reference to some of its records, those after the first @n_before. */
PlaitBatch *plait_portion_read (const PlaitPortion *portion, guint64 n_before, GError **error);
