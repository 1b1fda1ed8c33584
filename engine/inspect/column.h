/* One column of a table in the preview, and how its cells are read. */
#pragma once

#include "engine/record/column-type.h"
#include "engine/record/json.h"
#include "engine/record/number.h"

typedef struct
{
  char *name;
  char *path;       /* How a setting names it. NULL where none can, as for a note. */
  gboolean is_note; /* It tells why a record failed, and is no part of the record. */
  int input;        /* Which of the node's inputs it came from, or PLAIT_NO_INPUT. */
  PlaitColumnType type;

  /* The rest is judged from the first rows. */
  guint width;      /* The longest value, in characters. */
  gboolean numeric; /* The first value that is not blank is a number. */
  gboolean repeats; /* The first value that is not blank comes again. */
  guint kinds;      /* A bit for the PlaitKind of each such value. */

  /* The kind of its type, if that says one. Otherwise NUMBER or DATE if three in four of those
   * values spell one, and else UNKNOWN. */
  PlaitColumnKind reads_as;
  gboolean has_text_dates; /* Its dates are spelled in a way that is not ordered by the day. */
} PlaitColumn;

typedef enum
{
  PLAIT_CELL_FILLED,
  PLAIT_CELL_BLANK,
  PLAIT_CELL_UNREADABLE, /* It is not what its column is read as. */
  PLAIT_N_CELL_STATES,
} PlaitCellState;

/* Frees its texts. */
void plait_column_clear (PlaitColumn *column);

/* A static, translated word for its kind, or NULL for a note or a column without values. */
const char *plait_column_get_kind_word (const PlaitColumn *column);

/* Fills in what is judged, from the @count first @cells. */
void plait_column_judge (PlaitColumn *column, const PlaitSpan *cells, guint count);

/* What a column of @type that starts with the plain @texts would be read as. */
PlaitColumnKind plait_texts_read_as (PlaitColumnType type, const char *const *texts);

/* For a filled cell of a column that is read as numbers, it sets @number, which may point into
 * @scratch and is fit for arithmetic. */
PlaitCellState plait_column_read (const PlaitColumn *column,
                                  PlaitSpan cell,
                                  GString *scratch,
                                  PlaitNumber *number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitColumn, plait_column_clear)
