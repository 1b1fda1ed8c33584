/* Builds records that have every one of a fixed list of columns, null where nothing filled it. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/record/names.h"
#include "engine/run/stage.h"

/* Scratch space for one record; each thread needs its own. */
typedef struct
{
  const PlaitSpanList *layout;
  GString *name;
  PlaitSpan values[]; /* For each column; absent for null. */
} PlaitWideRow;

/* Returns @names as JSON, for the caller to free, and makes them the columns of the stage's
 * Success, with @types. Call it once every input has ended. */
PlaitSpanList *plait_wide_layout_new (PlaitStage *stage, const PlaitNames *names, PlaitTypes types);

PlaitWideRow *plait_wide_row_new (const PlaitSpanList *layout);
void plait_wide_row_free (PlaitWideRow *row);

/* Takes the values of @object, all of whose names are among @names, and which must stay until the
 * row is sent. @columns gives each name's column, or PLAIT_NO_NAME; if NULL, that is its number. */
void plait_wide_row_fill (PlaitWideRow *row,
                          PlaitSpan object,
                          const PlaitNames *names,
                          const guint *columns);

/* Sends it to Success, and empties it. */
void plait_wide_row_send (PlaitWideRow *row, PlaitOutput *output);

/* Fails a record that is no object. */
void plait_wide_row_refuse (PlaitOutput *output, PlaitSpan record, guint input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWideRow, plait_wide_row_free)
