/* The first lines of a source's table, with what the source makes of each. They are there even if
 * it fails or asks a question. Of several files or sheets, they are those of the first. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/pipeline.h"
#include "engine/record/column-type.h"

/* Lines are given from the top, and from the header on, up to this many each. */
#define PLAIT_FIRST_LINES 30

typedef enum
{
  PLAIT_LINE_UNREAD, /* The source stops before it is sure of this line. */
  PLAIT_LINE_SKIPPED,
  PLAIT_LINE_HEADER,
  PLAIT_LINE_DOUBTFUL, /* The source asks whether it is a header. */
  PLAIT_LINE_RECORD,
  PLAIT_LINE_FAILED,
} PlaitLineRole;

typedef struct
{
  guint64 number; /* In the file, or of the sheet's row. */
  PlaitLineRole role;
  GPtrArray *cells; /* Of texts that are fit to show. A long one is cut, and so is a wide row. */
} PlaitFirstLine;

/* It owns what it points to. */
typedef struct
{
  GArray *lines; /* Of PlaitFirstLine, in order, without the empty ones. */
  GArray *kinds; /* The PlaitColumnKind of each column. It is empty unless the header was read. */
  char *sheet;   /* NULL but for a workbook. */
} PlaitFirstLines;

/* Whether @node, of any type, reads a table whose header can be chosen. */
gboolean plait_node_has_first_lines (const PlaitNode *node);

/* It blocks, and never reads a pipe. Settings that have problems count as not given. There are no
 * lines if the file cannot be opened. The caller frees the result. */
PlaitFirstLines *
plait_first_lines_read (PlaitPipeline *pipeline, const char *id, GCancellable *cancellable);
void plait_first_lines_free (PlaitFirstLines *self);

/* Returns what makes line @number the header of the source @node, for plait_node_with_settings().
 * The caller frees it. */
char *plait_first_lines_dup_header_settings (const PlaitNode *node, guint64 number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFirstLines, plait_first_lines_free)
