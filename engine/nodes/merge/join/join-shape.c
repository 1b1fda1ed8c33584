#include "engine/nodes/merge/join/join-shape.h"

#include "engine/record/build.h"
#include "engine/record/key.h"

struct _PlaitShaper
{
  const PlaitJoinPlan *plan;
  const PlaitFlatLayout *layout;
  PlaitFlatBuilder *flat; /* NULL for a nested join. */
  GString *stand_in;      /* For the row that is missing. */
  GString *array;
};

PlaitShaper *
plait_shaper_new (const PlaitJoinPlan *plan, const PlaitFlatLayout *layout)
{
  PlaitShaper *shaper = g_new (PlaitShaper, 1);

  *shaper = (PlaitShaper){
    .plan = plan,
    .layout = layout,
    .flat = layout != NULL ? plait_flat_builder_new (layout) : NULL,
    .stand_in = g_string_new (NULL),
    .array = g_string_new (NULL),
  };
  return shaper;
}

void
plait_shaper_free (PlaitShaper *shaper)
{
  if (shaper == NULL)
    return;

  plait_flat_builder_free (shaper->flat);
  g_string_free (shaper->stand_in, TRUE);
  g_string_free (shaper->array, TRUE);
  g_free (shaper);
}

/* The key fields of the missing @side, with the values of the other side's @row. */
static PlaitSpan
make_stand_in (PlaitShaper *shaper, guint side, PlaitSpan row)
{
  const PlaitSidePlan *sides = shaper->plan->sides;
  GString *out = g_string_truncate (shaper->stand_in, 0);

  plait_key_append_fields (out, sides[side].keys, sides[!side].keys, row);
  return plait_span_of_string (out);
}

static PlaitSpan
make_array_of_one (PlaitShaper *shaper, PlaitSpan row)
{
  plait_append (g_string_assign (shaper->array, "["), row);
  return plait_span_of_string (g_string_append_c (shaper->array, ']'));
}

static void
append_nested (PlaitShaper *shaper, GString *out, PlaitSpan a, PlaitSpan b)
{
  const PlaitJoinPlan *plan = shaper->plan;
  gboolean collects = plan->partners == PLAIT_PARTNERS_COLLECT;

  if (plait_span_is_absent (a))
    {
      a = make_stand_in (shaper, PLAIT_A, b);
      b = collects ? make_array_of_one (shaper, b) : b;
    }
  else if (plait_span_is_absent (b) && collects)
    b = PLAIT_SPAN ("[]");
  else if (plait_span_is_absent (b) && plan->placeholder)
    b = make_stand_in (shaper, PLAIT_B, a);

  if (plait_span_is_absent (b))
    plait_append (out, a);
  else
    plait_build_with_member (out, a, plan->insertion_key, b);
}

void
plait_shaper_append (PlaitShaper *shaper, GString *out, PlaitSpan a, PlaitSpan b)
{
  if (shaper->flat != NULL)
    plait_flat_builder_append (shaper->flat, out, a, b);
  else
    append_nested (shaper, out, a, b);
}

/* Whether a row that stands alone has its key in a plain column of the pairs' model. */
static gboolean
keys_are_columns (const PlaitJoinPlan *plan, const PlaitSpan *models)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (guint i = 0; i < plan->sides[side].keys->len; i++)
      {
        const PlaitPath *key = plan->sides[side].keys->pdata[i];
        PlaitSpan column = plait_json_member (models[side], plait_span_of_text (key->whole_name));

        if (plait_json_kind (column) != PLAIT_KIND_NULL)
          return FALSE;
      }

  return TRUE;
}

/* Whether rows that fit @models always make a row that fits the model of their pair. */
static gboolean
rows_fit_model (const PlaitShaper *shaper, const PlaitSpan *models)
{
  const PlaitJoinPlan *plan = shaper->plan;

  if (plan->sides[PLAIT_B].lone_fate == PLAIT_LONE_KEPT && !keys_are_columns (plan, models))
    return FALSE;
  if (shaper->layout != NULL)
    return !plait_flat_layout_mixes_values (shaper->layout) ||
           (!plait_model_is_nested (models[PLAIT_A]) && !plait_model_is_nested (models[PLAIT_B]));
  return plait_span_is_absent (plait_json_member (models[PLAIT_A], plan->insertion_key));
}

PlaitColumns *
plait_shaper_make_columns (PlaitShaper *shaper, PlaitColumns *const *inputs)
{
  const PlaitColumns *a = inputs[PLAIT_A];
  const PlaitColumns *b = inputs[PLAIT_B];
  PlaitSpan models[] = { a != NULL ? a->model : PLAIT_SPAN ("{}"),
                         b != NULL ? b->model : PLAIT_ABSENT };
  g_autoptr (GString) model = g_string_new (NULL);

  if ((a == NULL && b == NULL) ||
      (shaper->layout != NULL && plait_flat_layout_makes_arrays (shaper->layout)))
    return NULL;

  /* An array of partners is a single cell. */
  if (shaper->plan->partners == PLAIT_PARTNERS_COLLECT)
    plait_shaper_append (shaper, model, models[PLAIT_A], PLAIT_SPAN ("null"));
  else if (b != NULL)
    plait_shaper_append (shaper, model, models[PLAIT_A], models[PLAIT_B]);
  else
    plait_append (model, models[PLAIT_A]);

  gboolean fits = a != NULL && b != NULL && rows_fit_model (shaper, models);
  PlaitColumns *columns = plait_columns_new (plait_span_of_string (model),
                                             fits && a->complete && b->complete);

  columns->ordered = fits && a->ordered && b->ordered;
  return columns;
}
