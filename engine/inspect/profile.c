#include "engine/inspect/profile.h"

#include "engine/inspect/frequencies.h"
#include "engine/inspect/page.h"
#include "engine/record/order.h"

/* The least, greatest or most common value so far. In a tie, the one seen first wins. */
typedef struct
{
  char *json; /* NULL until there is one. */
  guint64 count;
  guint64 rank;
} Leader;

typedef struct
{
  const PlaitColumnType *type;
  guint64 distinct;
  Leader least;
  Leader greatest;
  Leader common[PLAIT_PROFILE_MAX_COMMON];
} Leaders;

void
plait_profile_free (PlaitProfile *profile)
{
  g_free (profile->least);
  g_free (profile->greatest);
  for (guint i = 0; i < profile->n_common; i++)
    g_free (profile->common[i].text);
  plait_number_profile_clear (&profile->numbers);
  g_free (profile);
}

static void
replace_leader (Leader *leader, const PlaitCounted *counted)
{
  g_free (leader->json);
  *leader = (Leader){ plait_span_dup (counted->value), counted->count, counted->rank };
}

static void
update_extreme (Leader *leader,
                const PlaitCounted *counted,
                const PlaitColumnType *type,
                gboolean descending)
{
  int order = -1;

  if (leader->json != NULL)
    order = plait_order_compare (counted->value, plait_span_of_text (leader->json), type,
                                 descending);
  if (order < 0 || (order == 0 && counted->rank < leader->rank))
    replace_leader (leader, counted);
}

static gboolean
is_more_common (const PlaitCounted *counted, const Leader *leader)
{
  return counted->count != leader->count ? counted->count > leader->count
                                         : counted->rank < leader->rank;
}

static void
update_common (Leader *common, const PlaitCounted *counted)
{
  guint place = PLAIT_PROFILE_MAX_COMMON - 1;

  if (counted->count < 2 || !is_more_common (counted, &common[place]))
    return;

  replace_leader (&common[place], counted);
  for (; place > 0 && is_more_common (counted, &common[place - 1]); place--)
    {
      Leader passed = common[place - 1];

      common[place - 1] = common[place];
      common[place] = passed;
    }
}

static void
update_leaders (const PlaitCounted *counted, gpointer data)
{
  Leaders *leaders = data;

  leaders->distinct++;
  update_extreme (&leaders->least, counted, leaders->type, FALSE);
  update_extreme (&leaders->greatest, counted, leaders->type, TRUE);
  update_common (leaders->common, counted);
}

/* Frees the leader's JSON, and returns it as a cell spells it. */
static char *
take_text (Leader *leader)
{
  g_autofree char *json = g_steal_pointer (&leader->json);

  return json != NULL ? plait_cell_spell (plait_span_of_text (json)) : NULL;
}

static gboolean
sum_up (PlaitProfile *profile,
        const PlaitColumnType *type,
        PlaitFrequencies *counts,
        GError **error)
{
  Leaders leaders = { .type = type };
  gboolean is_complete = plait_frequencies_drain (counts, update_leaders, &leaders, error);

  profile->distinct = leaders.distinct;
  profile->least = take_text (&leaders.least);
  profile->greatest = take_text (&leaders.greatest);
  for (guint i = 0; i < PLAIT_PROFILE_MAX_COMMON && leaders.common[i].json != NULL; i++)
    profile->common[profile->n_common++] = (PlaitCommonValue){ take_text (&leaders.common[i]),
                                                               leaders.common[i].count };
  return is_complete;
}

static gboolean
count_value (PlaitProfile *profile, PlaitFrequencies *counts, PlaitSpan value, GError **error)
{
  if (plait_span_equal (value, PLAIT_SPAN ("\"\"")))
    profile->empty++;
  else
    profile->kinds[plait_json_kind (value)]++;

  return plait_json_is_blank (value) || plait_frequencies_add (counts, value, error);
}

static gboolean
read_value (PlaitProfile *profile,
            const PlaitColumn *column,
            PlaitSpan value,
            PlaitNumberProfiler *numbers,
            GString *scratch,
            GError **error)
{
  PlaitNumber number;
  PlaitCellState state = plait_column_read (column, value, scratch, &number);

  profile->unreadable += state == PLAIT_CELL_UNREADABLE;
  return state != PLAIT_CELL_FILLED || column->reads_as != PLAIT_COLUMN_NUMBER ||
         plait_number_profiler_add (numbers, &number, error);
}

PlaitProfile *
plait_profile_new (const PlaitListing *listing,
                   guint number,
                   GCancellable *cancellable,
                   GError **error)
{
  g_return_val_if_fail (number < plait_column_list_get_count (listing->columns), NULL);

  const PlaitColumn *column = plait_column_list_get (listing->columns, number);
  PlaitWorkspace workspace = plait_rows_make_workspace (listing->rows, cancellable);
  g_autoptr (PlaitFrequencies) counts = plait_frequencies_new (&workspace);
  g_autoptr (PlaitNumberProfiler) numbers = plait_number_profiler_new (&workspace);
  g_autoptr (PlaitProfile) profile = g_new0 (PlaitProfile, 1);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (GString) scratch = g_string_new (NULL);

  profile->rows = plait_rows_get_count (listing->rows);
  for (guint64 position = 0; position < profile->rows; position++)
    {
      PlaitSpan value;
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;

      value = plait_splitter_split (splitter, &row)[number];
      if (!count_value (profile, counts, value, error) ||
          !read_value (profile, column, value, numbers, scratch, error))
        return NULL;
    }

  if (!sum_up (profile, &column->type, counts, error) ||
      !plait_number_profiler_finish (numbers, &profile->numbers, error))
    return NULL;
  return g_steal_pointer (&profile);
}
