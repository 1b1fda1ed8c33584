/* A list of entries in a spill file, which other tapes may share. One thread writes it, a block at
 * a time, and finishes it; then any number may read it, each from its start. */
#pragma once

#include "engine/store/entry.h"
#include "engine/store/spill-file.h"
#include "engine/store/workspace.h"

typedef struct _PlaitTape PlaitTape;

/* @workspace must outlive it. It takes its own reference to @file. */
PlaitTape *plait_tape_new (const PlaitWorkspace *workspace, PlaitSpillFile *file);
void plait_tape_free (PlaitTape *tape);

gboolean plait_tape_append (PlaitTape *tape, const PlaitEntry *entry, GError **error);
gboolean plait_tape_finish (PlaitTape *tape, GError **error);

/* How many bytes a finished tape holds. */
guint64 plait_tape_get_size (const PlaitTape *tape);

/* The most that one of its readers holds: a block, or else its largest entry. */
gsize plait_tape_get_reading_memory (const PlaitTape *tape);

/* Make it with a tape that outlives it, and all else zero. */
typedef struct
{
  const PlaitTape *tape;

  /*< private >*/
  guint n_loaded; /* Blocks. */
  char *buffer;
  gsize room;
  const char *next;
  const char *end;
  GError *error;
} PlaitTapeReader;

void plait_tape_reader_clear (PlaitTapeReader *reader);

/* For plait_tape_read() alone. */
gboolean plait_tape_reader_load (PlaitTapeReader *reader);

/* Sets @entry, which is valid until the next is read. Returns FALSE at the end, and also on a fault
 * or a cancel, which the check then gives. */
static inline gboolean
plait_tape_read (PlaitTapeReader *reader, PlaitEntry *entry)
{
  if (reader->next == reader->end && !plait_tape_reader_load (reader))
    return FALSE;

  reader->next = plait_entry_read (reader->next, entry);
  return TRUE;
}

gboolean plait_tape_reader_check (PlaitTapeReader *reader, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTape, plait_tape_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitTapeReader, plait_tape_reader_clear)
