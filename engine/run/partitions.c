#include "engine/run/partitions.h"

#include "engine/base/hash.h"

/* A part that was too large is cut into pieces of about this fraction of the share, since work
 * needs several times the bytes of small entries. */
#define PIECES_PER_SHARE 4

struct _PlaitPartitions
{
  const PlaitWorkspace *workspace;
  guint depth; /* How many divisions came before this one. */
  GPtrArray *parts;
  gboolean is_finished; /* All have been added. */
  gboolean is_done;     /* All have been worked. */
};

typedef struct
{
  const PlaitWorkspace *workspace;
  PlaitPartFunc work;
  gpointer state;
  PlaitTape *part;
} PartJob;

static PlaitPartitions *
make_partitions (const PlaitWorkspace *workspace, guint n_parts, guint depth)
{
  g_autoptr (PlaitSpillFile) file = plait_spill_file_new (workspace->budget);
  PlaitPartitions *partitions = g_new0 (PlaitPartitions, 1);

  partitions->workspace = workspace;
  partitions->depth = depth;
  partitions->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_tape_free);
  for (guint i = 0; i < n_parts; i++)
    g_ptr_array_add (partitions->parts, plait_tape_new (workspace, file));
  return partitions;
}

PlaitPartitions *
plait_partitions_new (const PlaitWorkspace *workspace)
{
  return make_partitions (workspace, workspace->fan_out, 0);
}

void
plait_partitions_free (PlaitPartitions *partitions)
{
  if (partitions == NULL)
    return;

  g_ptr_array_unref (partitions->parts);
  g_free (partitions);
}

gboolean
plait_partitions_add (PlaitPartitions *partitions, const PlaitEntry *entry, GError **error)
{
  guint64 hash = plait_key_hash_anew (entry->key, partitions->depth + 1);
  guint part = (guint) ((hash >> 32) * partitions->parts->len >> 32);

  return plait_tape_append (partitions->parts->pdata[part], entry, error);
}

gboolean
plait_partitions_add_keys (PlaitPartitions *partitions,
                           guint64 first,
                           const PlaitSpan *keys,
                           guint count,
                           const PlaitBatch *rows,
                           GError **error)
{
  for (guint i = 0; i < count; i++)
    {
      PlaitEntry entry = { first + i, keys[i],
                           rows != NULL ? plait_batch_get (rows, i) : PLAIT_ABSENT };

      if (!plait_span_is_absent (entry.key) && !plait_partitions_add (partitions, &entry, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
finish (PlaitPartitions *partitions, GError **error)
{
  partitions->is_finished = TRUE;
  for (guint i = 0; i < partitions->parts->len; i++)
    if (!plait_tape_finish (partitions->parts->pdata[i], error))
      return FALSE;
  return TRUE;
}

static PlaitPartitions *
divide (const PlaitWorkspace *workspace, const PlaitTape *part, guint depth, GError **error)
{
  guint64 n_wanted = plait_tape_get_size (part) / (workspace->share / PIECES_PER_SHARE);
  guint64 n_allowed = MIN (workspace->share / workspace->block, workspace->fan_out);
  guint n_pieces = (guint) MAX (MIN (n_wanted, n_allowed), 2);
  g_autoptr (PlaitPartitions) pieces = make_partitions (workspace, n_pieces, depth);
  g_auto (PlaitTapeReader) reader = { .tape = part };
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    if (!plait_partitions_add (pieces, &entry, error))
      return NULL;

  if (!plait_tape_reader_check (&reader, error) || !finish (pieces, error))
    return NULL;
  return g_steal_pointer (&pieces);
}

static gboolean
work_part (const PartJob *job, const PlaitTape *part, guint depth, GError **error)
{
  if (plait_tape_get_size (part) == 0)
    return TRUE;

  PlaitPartOutcome outcome = job->work (job->state, part, error);

  if (outcome != PLAIT_PART_TOO_LARGE)
    return outcome == PLAIT_PART_DONE;

  g_autoptr (PlaitPartitions) pieces = divide (job->workspace, part, depth + 1, error);

  for (guint i = 0; pieces != NULL && i < pieces->parts->len; i++)
    if (!work_part (job, pieces->parts->pdata[i], depth + 1, error))
      return FALSE;
  return pieces != NULL;
}

static gboolean
part_job_work (gpointer data, PlaitOutput *output)
{
  const PartJob *job = data;
  GError *error = NULL;

  if (!work_part (job, job->part, 0, &error))
    plait_output_take_error (output, error);
  return FALSE;
}

static void
part_job_free (gpointer data)
{
  PartJob *job = data;

  plait_tape_free (job->part);
  g_free (job);
}

PlaitStep
plait_partitions_work (PlaitPartitions *partitions,
                       PlaitStage *stage,
                       PlaitPartFunc work,
                       gpointer state,
                       GError **error)
{
  static const PlaitJobType part_job = { .work = part_job_work, .free = part_job_free };
  GPtrArray *parts = partitions->parts;

  if (!partitions->is_finished && !finish (partitions, error))
    return PLAIT_STEP_FAILED;

  partitions->is_done |= parts->len == 0 && !plait_stage_has_jobs (stage);
  if (parts->len == 0)
    return partitions->is_done ? PLAIT_STEP_DONE : PLAIT_STEP_WAIT;

  PartJob job = { partitions->workspace, work, state,
                  g_ptr_array_steal_index (parts, parts->len - 1) };

  plait_stage_submit (stage, &part_job, g_memdup2 (&job, sizeof job),
                      (gsize) plait_tape_get_size (job.part));
  return PLAIT_STEP_AGAIN;
}
