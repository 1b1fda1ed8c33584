/* Finds the end of a table, for every format of tables. It stands between a format's chunks and the
 * jobs that parse them, and holds the last few back until it has seen what they end in. */
#pragma once

#include "engine/formats/tabular/table-messages.h"
#include "engine/formats/tabular/table-watch.h"

/* The rows of a table, from its layout's body line on. */
typedef struct
{
  /* As a reader's cut. */
  PlaitCut (*cut) (gpointer data, PlaitChunk **chunk, GError **error);

  /* How many filled rows @chunk has. It may stop at @limit. */
  guint (*count_rows) (const PlaitChunk *chunk, guint limit);

  /* Adds the filled rows. If some cannot be read it leaves them out: the job will say why. */
  void (*list_rows) (const PlaitChunk *chunk, PlaitCellRows *rows);

  /* Makes the next chunk the first again. NULL for a pipe, whose rows are held back only for
   * "footer_rows". */
  gboolean (*rewind) (gpointer data, GError **error);
} PlaitRowSource;

typedef struct _PlaitTableFinder PlaitTableFinder;

/* The arguments must outlive it. @data is for the functions of @source. It adds to @skipped, which
 * may have what the format skips itself. */
PlaitTableFinder *plait_table_finder_new (PlaitReader *reader,
                                          const PlaitRowSource *source,
                                          gpointer data,
                                          const PlaitTableLayout *layout,
                                          PlaitSkippedRows *skipped);
void plait_table_finder_free (PlaitTableFinder *finder);

/* As a reader's cut. The chunk's end line says where the records end. */
PlaitCut plait_table_finder_cut (PlaitTableFinder *finder, PlaitChunk **chunk, GError **error);

/* Takes what a job saw, in the order of the chunks. It fails at a second table. */
gboolean
plait_table_finder_collect (PlaitTableFinder *finder, const PlaitTableWatch *watch, GError **error);

/* Gives the warning, once every job has been collected. */
void plait_table_finder_finish (PlaitTableFinder *finder);
