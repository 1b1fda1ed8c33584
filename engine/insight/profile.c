#include "engine/insight/profile.h"

#include "engine/insight/page.h"
#include "engine/record/names.h"
#include "engine/record/order.h"

void
plait_profile_free (PlaitProfile *profile)
{
  g_free (profile->least);
  g_free (profile->greatest);
  for (guint i = 0; i < profile->n_common; i++)
    g_free (profile->common[i].text);
  g_free (profile);
}

static void
count_value (PlaitProfile *profile, PlaitNames *values, GArray *counts, PlaitSpan value)
{
  guint number;

  if (plait_span_equal (value, PLAIT_SPAN ("\"\"")))
    profile->empty++;
  else
    profile->kinds[plait_json_kind (value)]++;

  if (plait_json_is_blank (value))
    return;

  number = plait_names_add (values, value);
  if (number == counts->len)
    g_array_set_size (counts, number + 1);
  g_array_index (counts, guint64, number)++;
}

static void
find_range (PlaitProfile *profile, const PlaitNames *values)
{
  PlaitSpan least;
  PlaitSpan greatest;

  if (profile->distinct == 0)
    return;

  least = greatest = plait_names_get (values, 0);
  for (guint i = 1; i < profile->distinct; i++)
    {
      PlaitSpan value = plait_names_get (values, i);

      if (plait_order_compare (value, least, FALSE) < 0)
        least = value;
      else if (plait_order_compare (value, greatest, FALSE) > 0)
        greatest = value;
    }

  profile->least = plait_cell_spell (least);
  profile->greatest = plait_cell_spell (greatest);
}

/* Each value that is taken has its count cleared, so that the next search finds another. */
static void
take_most_common (PlaitProfile *profile, const PlaitNames *values, GArray *counts)
{
  while (counts->len > 0 && profile->n_common < PLAIT_PROFILE_MAX_COMMON)
    {
      guint64 *count = &g_array_index (counts, guint64, 0);
      guint most = 0;

      for (guint i = 1; i < counts->len; i++)
        if (count[i] > count[most])
          most = i;
      if (count[most] < 2)
        return;

      profile->common[profile->n_common++] =
          (PlaitCommonValue){ plait_cell_spell (plait_names_get (values, most)), count[most] };
      count[most] = 0;
    }
}

PlaitProfile *
plait_profile_new (const PlaitListing *listing,
                   guint column,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (PlaitProfile) profile = g_new0 (PlaitProfile, 1);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (listing->rows, cancellable);
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (listing->columns);
  g_autoptr (PlaitNames) values = plait_names_new ();
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint64));

  profile->rows = plait_rows_get_count (listing->rows);
  for (guint64 position = 0; position < profile->rows; position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return NULL;
      count_value (profile, values, counts, plait_splitter_split (splitter, &row)[column]);
    }

  profile->distinct = counts->len;
  find_range (profile, values);
  take_most_common (profile, values, counts);

  return g_steal_pointer (&profile);
}
