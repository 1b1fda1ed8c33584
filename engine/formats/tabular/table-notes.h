/* What a reader makes of the top of its table, for showing it. A reader fills in the notes of its
 * request as far as it gets, so they tell most about a file that cannot be read. */
#pragma once

#include "engine/formats/tabular/header.h"
#include "engine/formats/tabular/table-top.h"

typedef struct
{
  guint64 line;
  GPtrArray *cells; /* Of texts that are fit to show, from the first column on. None is NULL. */
} PlaitNotedRow;

/* It owns what it points to. */
struct _PlaitTableNotes
{
  GArray *rows; /* Of PlaitNotedRow: the first that are filled. */
  PlaitTableTop top;
  guint64 last_line; /* Where the table is said to end, or 0. */
  gboolean is_whole; /* No setting keeps a row above or among those out. */
  GArray *kinds;     /* The PlaitColumnKind of each column, once the header is read. */
};

#define PLAIT_MAX_NOTED_COLUMNS 50
#define PLAIT_MAX_NOTED_CHARACTERS 40

PlaitTableNotes *plait_table_notes_new (void);
void plait_table_notes_free (PlaitTableNotes *notes);

/* These do nothing if @notes is NULL. */
void plait_table_notes_set_top (PlaitTableNotes *notes,
                                const PlaitRowSample *sample,
                                PlaitTableTop top,
                                const PlaitTableSettings *settings);
void plait_table_notes_set_kinds (PlaitTableNotes *notes, const PlaitHeader *header);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTableNotes, plait_table_notes_free)
