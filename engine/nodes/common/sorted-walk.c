#include "engine/nodes/common/sorted-walk.h"

#include "engine/nodes/common/sort-keys.h"
#include "engine/run/steps.h"

/* About how much each job walks. */
#define WALK_BYTES ((gsize) 256 << 10)

/* The most threads that share a sort. */
#define N_HELPERS 16

/* The number on the input of the record that was held as number @held. */
static guint64
find_input_number (const GArray *gaps, guint64 held)
{
  guint low = 0;

  for (guint high = gaps->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (gaps, guint64, middle) <= held)
        low = middle + 1;
      else
        high = middle;
    }

  return held + low;
}

gboolean
plait_sorted_cursor_move (PlaitSortedCursor *cursor)
{
  PlaitEntry entry;

  if (cursor->next == cursor->end || !plait_sorter_get (cursor->walk->sorter, cursor->next, &entry))
    return FALSE;

  if (cursor->walk->has_partitions)
    {
      PlaitSpan partition = plait_sort_key_get_partition (entry.key);

      if (!plait_span_equal (partition, plait_span_of_string (cursor->partition)))
        {
          plait_append (g_string_truncate (cursor->partition, 0), partition);
          cursor->next_position = 0;
        }
      cursor->key = entry.key;
      cursor->position = cursor->next_position++;
    }

  /* Copied in two steps: one wide read of the new entry would stall behind the output's writes. */
  cursor->record.data = entry.value.data;
  if (cursor->position == 0 && cursor->carried->len > 0)
    g_string_truncate (cursor->carried, 0);
  cursor->record.len = entry.value.len;
  cursor->held = entry.number;
  cursor->next++;
  return TRUE;
}

gboolean
plait_sorted_cursor_next (PlaitSortedCursor *cursor, PlaitOutput *output)
{
  if (plait_output_is_full (output) || !plait_sorted_cursor_move (cursor))
    return FALSE;

  if (plait_output_is_traced (output))
    plait_output_cite (output, 0, find_input_number (cursor->walk->gaps, cursor->held));
  return TRUE;
}

/* It moves a copy of the cursor, which shares no cache line with another thread's. */
static gboolean
walk_some (gpointer data, PlaitOutput *output)
{
  PlaitSortedCursor *saved = data;
  PlaitSortedCursor cursor = *saved;
  GError *error = NULL;

  cursor.walk->func (cursor.walk->state, &cursor, output);
  *saved = cursor;
  if (!plait_sorter_check (cursor.walk->sorter, &error))
    plait_output_take_error (output, error);
  return cursor.next < cursor.end;
}

static void
cursor_free (gpointer data)
{
  g_string_free (((PlaitSortedCursor *) data)->partition, TRUE);
  g_string_free (((PlaitSortedCursor *) data)->carried, TRUE);
  g_free (data);
}

/* Returns the place after the partition that @place is in. */
static guint64
find_partition_end (const PlaitSortedWalk *walk, guint64 place)
{
  guint64 end = walk->n_records;
  PlaitEntry own;
  PlaitEntry other;

  if (!walk->has_partitions || !plait_sorter_get (walk->sorter, place, &own))
    return place + 1;

  while (end - place > 1)
    {
      guint64 middle = place + (end - place) / 2;

      if (plait_sorter_get (walk->sorter, middle, &other) &&
          plait_span_equal (plait_sort_key_get_partition (own.key),
                            plait_sort_key_get_partition (other.key)))
        place = middle;
      else
        end = middle;
    }

  return end;
}

/* What has spilled can be read only in turn, so one job walks it all, an output at a time. */
static PlaitStep
submit_walk (PlaitSortedWalk *walk, PlaitStage *stage)
{
  static const PlaitJobType walk_job = { .work = walk_some, .free = cursor_free };
  PlaitSortedCursor cursor = { .carried = g_string_new (NULL),
                               .walk = walk,
                               .next = walk->n_walked,
                               .end = walk->n_records,
                               .partition = g_string_new (NULL) };

  if (!plait_sorter_has_spilled (walk->sorter))
    {
      guint64 last = cursor.next + WALK_BYTES / MAX (walk->n_bytes / walk->n_records, 1);

      cursor.end = find_partition_end (walk, MIN (last, walk->n_records - 1));
    }

  walk->n_walked = cursor.end;
  plait_stage_submit (stage, &walk_job, g_memdup2 (&cursor, sizeof cursor),
                      MIN (walk->n_bytes, WALK_BYTES));
  return walk->n_walked < walk->n_records ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static gboolean
divide_sort (gpointer sorter, GError **error)
{
  plait_sorter_divide (sorter);
  return TRUE;
}

static gboolean
help_sort (gpointer sorter, GError **error)
{
  plait_sorter_help (sorter);
  return TRUE;
}

static gboolean
finish_sort (gpointer sorter, GError **error)
{
  return plait_sorter_finish (sorter, error);
}

PlaitStep
plait_sorted_walk_step (PlaitSortedWalk *walk, PlaitStage *stage)
{
  static const PlaitTaskFunc sort_steps[] = { divide_sort, help_sort, finish_sort };

  if (walk->n_walked == walk->n_records)
    return PLAIT_STEP_DONE;
  if (walk->n_walked == 0 && plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if (walk->n_sort_steps == G_N_ELEMENTS (sort_steps))
    return submit_walk (walk, stage);

  PlaitTaskFunc task = sort_steps[walk->n_sort_steps++];

  for (guint i = 0; i < (task == help_sort ? N_HELPERS : 1); i++)
    plait_stage_submit_task (stage, task, walk->sorter, walk->n_bytes);
  return PLAIT_STEP_AGAIN;
}
