/* Looks among a table's records for its header again, and for a second table. Each job has a watch
 * of its own, and the reader joins them in order, so it does not matter where chunks end. */
#pragma once

#include "engine/formats/tabular/cell-rows.h"

typedef struct _PlaitTableLayout PlaitTableLayout;

/* It starts as zeros. Lines are 0 where there is none. */
typedef struct
{
  guint64 n_repeats;
  guint64 first_repeat_line;
  guint64 second_line;     /* The header of another table. */
  guint64 second_gap_line; /* The empty row before that table. */

  /*< private >*/
  gboolean has_record;  /* It has seen a row of several cells. */
  guint64 gap_line;     /* The first empty row since the last of those. */
  guint n_lone_rows;    /* Since then too. */
  guint64 suspect_line; /* The first of those, if it starts a table should a gap come before it. */
  guint64 first_line;   /* Of the rows whose lines were noted. */
  guint64 next_line;
} PlaitTableWatch;

/* A reader notes either each empty row, or the line of each filled one. */
void plait_table_watch_note_gap (PlaitTableWatch *watch, guint64 line);

static inline void
plait_table_watch_note_line (PlaitTableWatch *watch, guint64 line)
{
  if (watch->first_line == 0)
    watch->first_line = line;
  else if (line > watch->next_line)
    plait_table_watch_note_gap (watch, watch->next_line);
  watch->next_line = line + 1;
}

/* Whether it must see the next row. It must also see each that may be the header again. */
static inline gboolean
plait_table_watch_is_alert (const PlaitTableWatch *watch)
{
  return !watch->has_record || watch->gap_line != 0;
}

/* Shows it the row at @index. Returns TRUE if that is the header again, which is no record. */
gboolean plait_table_watch_show (PlaitTableWatch *watch,
                                 const PlaitTableLayout *layout,
                                 const PlaitCellRows *rows,
                                 guint index);

/* Adds what @next saw of the rows that follow. */
void plait_table_watch_join (PlaitTableWatch *watch, const PlaitTableWatch *next);
