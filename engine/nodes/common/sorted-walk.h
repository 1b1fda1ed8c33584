/* Gives what a sorter holds to a node, in order and in jobs. Its keys are those of sort-keys.h. */
#pragma once

#include "engine/run/stage.h"
#include "engine/store/sorter.h"

typedef struct _PlaitSortedWalk PlaitSortedWalk;

/* Walks some whole partitions. They come in the order of their keys' encodings, which is the same
 * in every run, but means nothing to a user. */
typedef struct
{
  PlaitSpan record; /* Valid until the cursor moves, as is the next. */
  PlaitSpan key;    /* Where there are partitions. Records that tie have the same. */
  guint64 position; /* In its partition, from 0. */
  GString *carried; /* What the node keeps from record to record. Empty at position 0. */

  /*< private >*/
  const PlaitSortedWalk *walk;
  guint64 held; /* How many went into the sorter before the record. */
  guint64 next;
  guint64 end;
  guint64 next_position;
  GString *partition; /* The key of the present one. */
} PlaitSortedCursor;

/* Runs on any thread, so it only reads @state. It moves @cursor for as long as that goes, and is
 * called again if the cursor stopped only because @output was full. That can be in the middle of a
 * partition, so a running total belongs in the cursor's @carried, never in a local variable. */
typedef void (*PlaitSortedFunc) (gconstpointer state,
                                 PlaitSortedCursor *cursor,
                                 PlaitOutput *output);

/* It owns nothing. */
struct _PlaitSortedWalk
{
  PlaitSorter *sorter; /* It gives keys if there are partitions. */
  guint64 n_records;
  gsize n_bytes;           /* About their size. */
  gboolean has_partitions; /* If not, each record is one. */
  const GArray
      *gaps; /* In a trace: for each record of the input that it lacks, how many came before. */
  PlaitSortedFunc func;
  gconstpointer state;

  /*< private >*/
  guint n_sort_steps; /* That have been submitted. */
  guint64 n_walked;   /* Or given to a job that will. */
};

/* A step, for once all are in the sorter and no job is left. It finishes the sorter, and is done
 * when it has submitted the last job. */
PlaitStep plait_sorted_walk_step (PlaitSortedWalk *walk, PlaitStage *stage);

/* Goes to the next record and cites it, so the caller has only to add, drop or fail it. Returns
 * FALSE if there is none, or @output is full. */
gboolean plait_sorted_cursor_next (PlaitSortedCursor *cursor, PlaitOutput *output);

/* The same for a walk that sends no records: it cites nothing, and stops only at the end. */
gboolean plait_sorted_cursor_move (PlaitSortedCursor *cursor);
