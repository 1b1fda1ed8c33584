#include "engine/nodes/common/aggregate/group-backlog.h"

#include "engine/store/tape.h"

struct _PlaitGroupBacklog
{
  const PlaitWorkspace *workspace;
  PlaitTape *tape; /* An entry's number holds its kind too. */
  guint64 least_rank;
};

static void
begin_tape (PlaitGroupBacklog *backlog)
{
  g_autoptr (PlaitSpillFile) file = plait_spill_file_new (backlog->workspace->budget);

  backlog->tape = plait_tape_new (backlog->workspace, file);
  backlog->least_rank = G_MAXUINT64;
}

PlaitGroupBacklog *
plait_group_backlog_new (const PlaitWorkspace *workspace)
{
  PlaitGroupBacklog *backlog = g_new (PlaitGroupBacklog, 1);

  backlog->workspace = workspace;
  begin_tape (backlog);
  return backlog;
}

void
plait_group_backlog_free (PlaitGroupBacklog *backlog)
{
  plait_tape_free (backlog->tape);
  g_free (backlog);
}

gboolean
plait_group_backlog_add (gpointer backlog,
                         PlaitPieceKind kind,
                         const PlaitEntry *piece,
                         GError **error)
{
  PlaitGroupBacklog *self = backlog;
  PlaitEntry entry = { piece->number * PLAIT_N_PIECE_KINDS + kind, piece->key, piece->value };

  self->least_rank = MIN (self->least_rank, plait_group_key_get_rank (piece->key));
  return plait_tape_append (self->tape, &entry, error);
}

guint64
plait_group_backlog_get_least_rank (const PlaitGroupBacklog *backlog)
{
  return backlog->least_rank;
}

gboolean
plait_group_backlog_take (PlaitGroupBacklog *backlog,
                          guint64 limit,
                          PlaitPieceFunc func,
                          gpointer data,
                          GError **error)
{
  g_autoptr (PlaitTape) tape = backlog->tape;
  g_auto (PlaitTapeReader) reader = { .tape = tape };
  gboolean is_sound = plait_tape_finish (tape, error);
  PlaitEntry piece;

  begin_tape (backlog);
  while (is_sound && plait_tape_read (&reader, &piece))
    {
      PlaitPieceKind kind = piece.number % PLAIT_N_PIECE_KINDS;

      piece.number /= PLAIT_N_PIECE_KINDS;
      is_sound = plait_group_key_get_rank (piece.key) < limit
                     ? func (data, kind, &piece, error)
                     : plait_group_backlog_add (backlog, kind, &piece, error);
    }

  return is_sound && plait_tape_reader_check (&reader, error);
}
