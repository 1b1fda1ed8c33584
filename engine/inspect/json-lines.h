/* Rows as the lines of indented JSON, any of which is found without spelling out those before it.
 * An index is immutable. */
#pragma once

#include "engine/inspect/rows.h"

typedef struct
{
  guint64 count;
  gsize width; /* About how many characters the longest line has. */

  /*< private >*/
  PlaitRows *rows;
  GArray *marks;
  PlaitClaim claim; /* For the marks, which are too few to be worth spilling. */
} PlaitLineIndex;

typedef struct
{
  guint64 position; /* Of its row. */
  const PlaitRow *row;
  guint depth;
  PlaitSpan name;  /* With its quotes and colon; empty in an array and for a closing bracket. */
  PlaitSpan value; /* A scalar, a bracket or an empty pair of them; then any comma. */
  PlaitSpan field; /* The JSON name of the row's own member that the line is in, or absent. */
} PlaitJsonLine;

typedef void (*PlaitJsonLineFunc) (const PlaitJsonLine *line, gpointer user_data);

/* @earlier, which may be NULL, is the index of rows that @rows start with. */
PlaitLineIndex *plait_line_index_new (PlaitRows *rows,
                                      const PlaitLineIndex *earlier,
                                      GCancellable *cancellable,
                                      GError **error);
void plait_line_index_free (PlaitLineIndex *index);

/* Calls @func for @count lines from @first on, all of which must exist. */
gboolean plait_line_index_read (const PlaitLineIndex *index,
                                guint64 first,
                                guint64 count,
                                PlaitJsonLineFunc func,
                                gpointer user_data,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitLineIndex, plait_line_index_free)
