/* A column list knows the columns of some rows, and takes a row apart into its cells. Failed
 * records get three more columns: their input and reason first, and the message last. Lists are
 * immutable and reference-counted. */
#pragma once

#include "engine/inspect/column.h"
#include "engine/inspect/origins.h"
#include "engine/inspect/rows.h"

typedef struct _PlaitColumnList PlaitColumnList;
typedef struct _PlaitSplitter PlaitSplitter;

/* Reads the rows that @earlier, which may be NULL, has not. @origins may be NULL too. */
PlaitColumnList *plait_column_list_new (PlaitPortRecords *records,
                                        PlaitRows *rows,
                                        const PlaitOrigins *origins,
                                        const PlaitColumnList *earlier,
                                        GCancellable *cancellable,
                                        GError **error);
PlaitColumnList *plait_column_list_ref (PlaitColumnList *list);
void plait_column_list_unref (PlaitColumnList *list);

/* These belong to the list. */
guint plait_column_list_get_count (const PlaitColumnList *list);
const PlaitColumn *plait_column_list_get (const PlaitColumnList *list, guint column);

/* The number of the column that has the name of @like, or -1. */
int plait_column_list_find (const PlaitColumnList *list, const PlaitColumn *like);

/* A splitter is for one thread. */
PlaitSplitter *plait_splitter_new (PlaitColumnList *list);
void plait_splitter_free (PlaitSplitter *splitter);

/* Returns a JSON value or an absent span for each column, valid as long as @row and until the
 * next split. */
const PlaitSpan *plait_splitter_split (PlaitSplitter *splitter, const PlaitRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitColumnList, plait_column_list_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSplitter, plait_splitter_free)
