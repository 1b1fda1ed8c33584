#include "engine/nodes/common/repeats.h"

#include "engine/record/names.h"
#include "engine/run/partitions.h"
#include "engine/store/marks.h"

#define IS_REPEAT 1
#define NO_REPEAT ((PlaitRepeat){ G_MAXUINT64, 0 })

/* The value of a spilled entry whose number is a key's tally, and not a row to judge. */
#define TALLY PLAIT_SPAN ("t")

/* Keys, each with a tally: the row that is kept for it so far, or for a stretch its count of rows.
 */
typedef struct
{
  PlaitNames *keys;
  GArray *tallies;
  PlaitRepeat earliest;
} Table;

struct _PlaitRepeats
{
  const PlaitWorkspace *workspace;
  PlaitKeep keep;
  PlaitStretch stretch;
  guint64 n_rows;
  gboolean keeps_up;

  PlaitMarks marks;
  guint64 first_marked; /* Rows before it have been dealt with, so a stream takes no more memory. */

  Table table; /* Only its earliest repeat outlasts spilling. */
  PlaitClaim claim;
  PlaitPartitions *partitions; /* NULL unless it has spilled. */
  GMutex lock;                 /* For the earliest repeat, while parts are worked. */
};

static Table
make_table (void)
{
  return (Table){ plait_names_new (), g_array_new (FALSE, FALSE, sizeof (guint64)), NO_REPEAT };
}

static void
table_clear (Table *table)
{
  g_clear_pointer (&table->keys, plait_names_free);
  g_clear_pointer (&table->tallies, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static guint64
get_table_size (const Table *table)
{
  return plait_names_get_size (table->keys) + table->tallies->len * sizeof (guint64);
}

PlaitRepeats *
plait_repeats_new (PlaitStage *stage, PlaitKeep keep)
{
  PlaitRepeats *repeats = g_new0 (PlaitRepeats, 1);

  g_mutex_init (&repeats->lock);
  repeats->workspace = plait_stage_request_workspace (stage);
  repeats->keep = keep;
  repeats->keeps_up = keep != PLAIT_KEEP_LAST;
  repeats->marks.claim.budget = repeats->workspace->budget;
  repeats->claim.budget = repeats->workspace->budget;
  repeats->table = make_table ();
  return repeats;
}

PlaitRepeats *
plait_repeats_new_for_stretch (PlaitStage *stage, PlaitStretch stretch)
{
  PlaitRepeats *repeats = plait_repeats_new (stage, PLAIT_KEEP_STRETCH);

  repeats->stretch = stretch;
  return repeats;
}

void
plait_repeats_free (PlaitRepeats *repeats)
{
  table_clear (&repeats->table);
  plait_claim_set (&repeats->claim, 0);
  plait_marks_clear (&repeats->marks);
  plait_partitions_free (repeats->partitions);
  g_mutex_clear (&repeats->lock);
  g_free (repeats);
}

static void
judge_by_count (PlaitRepeats *repeats, Table *table, guint key, guint64 row)
{
  if (key == table->tallies->len)
    g_array_append_vals (table->tallies, &(guint64){ 0 }, 1);
  if (!plait_stretch_holds (repeats->stretch, g_array_index (table->tallies, guint64, key)++))
    plait_marks_add (&repeats->marks, row - repeats->first_marked, IS_REPEAT);
}

/* @key is the number that @table has given the key of @row. */
static inline void
judge (PlaitRepeats *repeats, Table *table, guint key, guint64 row)
{
  if (repeats->keep == PLAIT_KEEP_STRETCH)
    {
      judge_by_count (repeats, table, key, row);
      return;
    }

  if (key == table->tallies->len)
    {
      g_array_append_val (table->tallies, row);
      return;
    }

  guint64 *kept = &g_array_index (table->tallies, guint64, key);
  guint64 repeat = row;

  if (repeats->keep == PLAIT_KEEP_LAST)
    {
      repeat = *kept;
      *kept = row;
    }
  else if (row < table->earliest.row)
    table->earliest = (PlaitRepeat){ row, *kept };

  plait_marks_add (&repeats->marks, repeat - repeats->first_marked, IS_REPEAT);
}

static gboolean
spill (PlaitRepeats *repeats, GError **error)
{
  const Table *table = &repeats->table;

  repeats->keeps_up = FALSE;
  repeats->partitions = plait_partitions_new (repeats->workspace);
  for (guint i = 0; i < table->tallies->len; i++)
    {
      PlaitEntry entry = { g_array_index (table->tallies, guint64, i),
                           .key = plait_names_get (table->keys, i), .value = TALLY };

      if (!plait_partitions_add (repeats->partitions, &entry, error))
        return FALSE;
    }

  table_clear (&repeats->table);
  plait_claim_set (&repeats->claim, 0);
  return TRUE;
}

static gboolean
has_room_for (PlaitRepeats *repeats, guint count)
{
  return repeats->table.tallies->len + (guint64) count <= PLAIT_MAX_NAMES &&
         plait_workspace_claim (repeats->workspace, &repeats->claim,
                                get_table_size (&repeats->table) + count * sizeof (guint64));
}

gboolean
plait_repeats_add (PlaitRepeats *repeats, const PlaitSpan *keys, guint count, GError **error)
{
  guint64 first = repeats->n_rows;

  if (repeats->keeps_up)
    {
      plait_marks_clear (&repeats->marks);
      repeats->first_marked = first;
    }

  repeats->n_rows += count;
  plait_marks_make_room (&repeats->marks, repeats->n_rows - repeats->first_marked);
  if (repeats->partitions == NULL && !has_room_for (repeats, count) && !spill (repeats, error))
    return FALSE;
  if (repeats->partitions != NULL)
    return plait_partitions_add_keys (repeats->partitions, first, keys, count, NULL, error);

  g_autofree guint *numbers = g_new (guint, count);

  plait_names_add_many (repeats->table.keys, keys, count, numbers);
  for (guint i = 0; i < count; i++)
    if (numbers[i] != PLAIT_NO_NAME)
      judge (repeats, &repeats->table, numbers[i], first + i);
  return TRUE;
}

gboolean
plait_repeats_keeps_up (const PlaitRepeats *repeats)
{
  return repeats->keeps_up;
}

/* What it marks before it finds a part too large is right, and is only marked again. */
static PlaitPartOutcome
judge_part (gpointer state, const PlaitTape *part, GError **error)
{
  PlaitRepeats *repeats = state;
  g_auto (PlaitTapeReader) reader = { .tape = part };
  g_auto (Table) table = make_table ();
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    {
      guint key = plait_names_add (table.keys, entry.key);

      /* A key's tally was spilled before any of its rows. */
      if (plait_span_equal (entry.value, TALLY))
        g_array_append_val (table.tallies, entry.number);
      else
        judge (repeats, &table, key, entry.number);

      if (table.tallies->len > 1 && get_table_size (&table) > repeats->workspace->share)
        return PLAIT_PART_TOO_LARGE;
    }

  g_mutex_lock (&repeats->lock);
  if (table.earliest.row < repeats->table.earliest.row)
    repeats->table.earliest = table.earliest;
  g_mutex_unlock (&repeats->lock);
  return plait_tape_reader_check (&reader, error) ? PLAIT_PART_DONE : PLAIT_PART_FAILED;
}

PlaitStep
plait_repeats_settle (PlaitRepeats *repeats, PlaitStage *stage, GError **error)
{
  table_clear (&repeats->table);
  plait_claim_set (&repeats->claim, 0);
  if (repeats->partitions == NULL)
    return PLAIT_STEP_DONE;
  return plait_partitions_work (repeats->partitions, stage, judge_part, repeats, error);
}

gboolean
plait_repeats_is_repeat (const PlaitRepeats *repeats, guint64 row)
{
  return plait_marks_get (&repeats->marks, row - repeats->first_marked) == IS_REPEAT;
}

const PlaitRepeat *
plait_repeats_get_earliest (const PlaitRepeats *repeats)
{
  return repeats->table.earliest.row != NO_REPEAT.row ? &repeats->table.earliest : NULL;
}
