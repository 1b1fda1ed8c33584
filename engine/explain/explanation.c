#include "engine/explain/explanation.h"

#include "engine/base/ref-counting.h"

static void
heavy_key_clear (gpointer data)
{
  g_free (((PlaitHeavyKey *) data)->key);
}

static void
date_format_clear (gpointer data)
{
  PlaitDateFormat *format = data;

  g_free (format->source);
  g_free (format->column);
  g_free (format->format);
}

static void
fix_clear (gpointer data)
{
  PlaitFix *fix = data;

  g_clear_pointer (&fix->date_formats, g_array_unref);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    g_free (fix->example[side]);
}

static void
near_miss_clear (gpointer data)
{
  PlaitNearMiss *miss = data;

  g_free (miss->key);
  g_free (miss->nearest);
}

void
plait_doubt_clear (PlaitDoubt *doubt)
{
  g_free (doubt->a);
  g_free (doubt->best.b);
  for (guint i = 0; i < PLAIT_MAX_OTHER_CANDIDATES; i++)
    g_free (doubt->others[i].b);
}

static void
suggestion_clear (gpointer data)
{
  PlaitSuggestion *suggestion = data;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_strfreev (suggestion->keys[side]);
      g_free (suggestion->rows_path[side]);
    }
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

GArray *
plait_date_formats_new (void)
{
  return new_array (sizeof (PlaitDateFormat), date_format_clear);
}

PlaitExplanation *
plait_explanation_new (void)
{
  PlaitExplanation *explanation = g_atomic_rc_box_new0 (PlaitExplanation);

  explanation->forecast.heaviest_keys = new_array (sizeof (PlaitHeavyKey), heavy_key_clear);
  explanation->fixes = new_array (sizeof (PlaitFix), fix_clear);
  explanation->near_misses = new_array (sizeof (PlaitNearMiss), near_miss_clear);
  explanation->doubtful = new_array (sizeof (PlaitDoubt), (GDestroyNotify) plait_doubt_clear);
  explanation->threshold = PLAIT_NO_THRESHOLD;
  explanation->suggestions = new_array (sizeof (PlaitSuggestion), suggestion_clear);
  return explanation;
}

static void
explanation_clear (gpointer data)
{
  PlaitExplanation *explanation = data;

  g_free (explanation->key_error);
  g_array_unref (explanation->forecast.heaviest_keys);
  g_array_unref (explanation->fixes);
  g_array_unref (explanation->near_misses);
  g_array_unref (explanation->doubtful);
  g_free (explanation->slow_condition);
  g_free (explanation->first_unmatched);
  g_array_unref (explanation->suggestions);
}

PLAIT_DEFINE_REF_COUNTING (PlaitExplanation, plait_explanation, explanation_clear)

gboolean
plait_explanation_set (PlaitExplanation **slot, PlaitExplanation *explanation)
{
  if (*slot == explanation)
    return FALSE;

  g_clear_pointer (slot, plait_explanation_unref);
  *slot = explanation != NULL ? plait_explanation_ref (explanation) : NULL;
  return TRUE;
}

guint64
plait_explanation_count_matches_at (const PlaitExplanation *explanation, int threshold)
{
  const PlaitJoinSide *a = &explanation->forecast.sides[PLAIT_A];
  guint64 count = a->matched;

  g_return_val_if_fail (explanation->threshold >= 0 && threshold >= 0 && threshold <= 100, 0);

  for (int similarity = threshold; similarity < explanation->threshold; similarity++)
    count += explanation->similarities[similarity];
  for (int similarity = explanation->threshold; similarity < threshold; similarity++)
    count -= MIN (count, explanation->similarities[similarity]);
  return MIN (count, a->rows);
}
