#include "engine/nodes/merge/join/join-shape.h"

#include "engine/nodes/merge/join/join-fields.h"
#include "engine/nodes/merge/join/join-types.h"
#include "engine/record/build.h"
#include "engine/record/key.h"

struct _PlaitShaper
{
  const PlaitJoinPlan *plan;
  const PlaitFlatLayout *layout;
  PlaitFlatBuilder *flat;   /* NULL for a nested join. */
  PlaitFieldCutter *cutter; /* NULL if all of B comes across. */
  GString *stand_in;        /* For the row that is missing. */
  GString *array;
  GString *scratch;
  PlaitTree *row;
};

PlaitShaper *
plait_shaper_new (const PlaitJoinPlan *plan, const PlaitFlatLayout *layout)
{
  PlaitShaper *shaper = g_new (PlaitShaper, 1);

  *shaper = (PlaitShaper){
    .plan = plan,
    .layout = layout,
    .flat = layout != NULL ? plait_flat_builder_new (layout) : NULL,
    .cutter = plan->fields_b->len > 0 ? plait_field_cutter_new (plan->fields_b) : NULL,
    .stand_in = g_string_new (NULL),
    .array = g_string_new (NULL),
    .scratch = g_string_new (NULL),
    .row = plait_tree_new (),
  };
  return shaper;
}

void
plait_shaper_free (PlaitShaper *shaper)
{
  g_clear_pointer (&shaper->flat, plait_flat_builder_free);
  g_clear_pointer (&shaper->cutter, plait_field_cutter_free);
  g_string_free (shaper->stand_in, TRUE);
  g_string_free (shaper->array, TRUE);
  g_string_free (shaper->scratch, TRUE);
  plait_tree_free (shaper->row);
  g_free (shaper);
}

/* The key fields of the missing @side, with the values of the other side's @row. */
static PlaitSpan
make_stand_in (PlaitShaper *shaper, guint side, PlaitSpan row)
{
  const PlaitSidePlan *sides = shaper->plan->sides;
  GString *out = g_string_truncate (shaper->stand_in, 0);

  plait_tree_set_record (shaper->row, row);
  plait_key_append_fields (out, sides[side].keys, sides[!side].keys, shaper->row);
  return plait_span_of_string (out);
}

static PlaitSpan
make_array_of_one (PlaitShaper *shaper, PlaitSpan row)
{
  plait_append (g_string_assign (shaper->array, "["), row);
  return plait_span_of_string (g_string_append_c (shaper->array, ']'));
}

/* Whether @value, which is in @row, is a part of its key or an object of nothing else. */
static gboolean
holds_only_key (const GPtrArray *keys, PlaitSpan row, PlaitSpan value, guint depth)
{
  PlaitJsonIter iter = plait_json_iter (value);
  gboolean may_be_deeper = FALSE;

  for (guint i = 0; i < keys->len; i++)
    {
      if (plait_path_read (keys->pdata[i], row).data == value.data)
        return TRUE;
      may_be_deeper |= ((const PlaitPath *) keys->pdata[i])->n_steps > depth;
    }

  if (!may_be_deeper || !iter.has_names || iter.at == iter.end)
    return FALSE;

  while (plait_json_iter_next (&iter))
    if (!holds_only_key (keys, row, iter.value, depth + 1))
      return FALSE;
  return TRUE;
}

gboolean
plait_join_nests_over_key (const PlaitJoinPlan *plan, PlaitSpan a)
{
  PlaitSpan old = plait_json_member (a, plan->nest->name);

  return plan->brings_key && !plait_span_is_absent (old) &&
         holds_only_key (plan->sides[PLAIT_A].keys, a, old, 1);
}

static gboolean
nest_despite_clash (PlaitShaper *shaper,
                    GString *out,
                    PlaitSpan a,
                    PlaitSpan b,
                    gboolean is_unmatched,
                    GError **error)
{
  const PlaitJoinPlan *plan = shaper->plan;
  gboolean is_over_key = plait_join_nests_over_key (plan, a);
  PlaitOldValue old = is_unmatched ? PLAIT_OLD_VALUE_PROTECTED : PLAIT_OLD_VALUE_OTHER;
  PlaitNewMember member = { .value = b };

  /* An empty array of partners would not hold the key that it replaced. */
  if (is_over_key && is_unmatched && plan->partners == PLAIT_PARTNERS_COLLECT &&
      !plait_json_is_blank (plait_json_member (a, plan->nest->name)))
    plait_append (out, a);
  else if (plait_new_field_settle (plan->nest, a, is_over_key ? PLAIT_OLD_VALUE_REDUNDANT : old,
                                   &member, shaper->scratch, error))
    plait_new_member_append (&member, a, out);
  else
    return FALSE;
  return TRUE;
}

/* What comes across of @b, which is an array of rows where they are collected. */
static inline PlaitSpan
cut_for_nest (PlaitShaper *shaper, PlaitSpan b)
{
  if (G_LIKELY (shaper->cutter == NULL))
    return b;
  if (shaper->plan->partners == PLAIT_PARTNERS_COLLECT)
    return plait_field_cutter_cut_each (shaper->cutter, b);
  return plait_field_cutter_cut (shaper->cutter, b, NULL);
}

static gboolean
append_nested (PlaitShaper *shaper, GString *out, PlaitSpan a, PlaitSpan b, GError **error)
{
  const PlaitJoinPlan *plan = shaper->plan;
  gboolean collects = plan->partners == PLAIT_PARTNERS_COLLECT;
  gboolean is_unmatched = plait_span_is_absent (b);

  if (plait_span_is_absent (a))
    {
      a = make_stand_in (shaper, PLAIT_A, b);
      b = collects ? make_array_of_one (shaper, b) : b;
    }
  else if (is_unmatched && collects)
    b = PLAIT_SPAN ("[]");
  else if (is_unmatched && plan->placeholder)
    b = make_stand_in (shaper, PLAIT_B, a);

  if (plait_span_is_absent (b))
    {
      plait_append (out, a);
      return TRUE;
    }

  /* A placeholder has nothing but the key. */
  if (!is_unmatched || !plan->brings_key)
    b = cut_for_nest (shaper, b);
  if (!plait_new_field_is_free (plan->nest, a))
    return nest_despite_clash (shaper, out, a, b, is_unmatched, error);

  plait_append (out, (PlaitSpan){ a.data, a.len - 1 });
  plait_build_name_span (out, plan->nest->name);
  plait_append (out, b);
  g_string_append_c (out, '}');
  return TRUE;
}

static inline gboolean
append_flat (PlaitShaper *shaper, GString *out, PlaitSpan a, PlaitSpan b, GError **error)
{
  /* A row of B that stands alone fills the columns that its key shares with A's. */
  if (G_UNLIKELY (shaper->cutter != NULL) && !plait_span_is_absent (b))
    b = plait_field_cutter_cut (shaper->cutter, plait_flat_builder_adapt (shaper->flat, PLAIT_B, b),
                                plait_span_is_absent (a) ? shaper->layout->shared_keys : NULL);
  return plait_flat_builder_append (shaper->flat, out, a, b, error);
}

/* Adds to the row that fills @out from @start on. */
static gboolean
add_measure (PlaitShaper *shaper, GString *out, gsize start, PlaitSpan measure, GError **error)
{
  if (shaper->layout == NULL || !shaper->layout->makes_arrays)
    return plait_span_is_absent (measure) ||
           plait_new_field_add_last (shaper->plan->measure, out, start, measure, shaper->scratch,
                                     error);

  plait_build_element (g_string_truncate (out, out->len - 1),
                       plait_span_is_absent (measure) ? PLAIT_SPAN ("null") : measure);
  g_string_append_c (out, ']');
  return TRUE;
}

void
plait_shaper_send (PlaitShaper *shaper,
                   PlaitPlacement *placement,
                   PlaitSpan a,
                   PlaitSpan b,
                   PlaitSpan measure,
                   PlaitOutput *output)
{
  GString *out = plait_placement_begin_row (placement, output);
  gsize start = out->len;
  GError *error = NULL;
  gboolean is_made = shaper->flat != NULL ? append_flat (shaper, out, a, b, &error)
                                          : append_nested (shaper, out, a, b, &error);

  if (is_made && (G_LIKELY (shaper->plan->measure == NULL) ||
                  add_measure (shaper, out, start, measure, &error)))
    plait_placement_end_row (placement, output);
  else
    plait_output_take_error (output, error);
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

  if (plan->sides[PLAIT_B].unmatched_fate == PLAIT_UNMATCHED_KEPT &&
      !keys_are_columns (plan, models))
    return FALSE;
  if (shaper->layout != NULL)
    return !shaper->layout->mixes_values ||
           (!plait_model_is_nested (models[PLAIT_A]) && !plait_model_is_nested (models[PLAIT_B]));
  return plait_span_is_absent (plait_json_member (models[PLAIT_A], plan->nest->name));
}

static void
append_model (PlaitShaper *shaper, GString *out, PlaitSpan a, PlaitSpan b)
{
  PlaitNewMember member = { .value = b };

  if (shaper->flat != NULL)
    {
      if (!plait_flat_builder_append (shaper->flat, out, a, b, NULL))
        plait_append (out, a);
      return;
    }

  plait_new_field_settle_model (shaper->plan->nest, a,
                                plait_join_nests_over_key (shaper->plan, a)
                                    ? PLAIT_OLD_VALUE_REDUNDANT
                                    : PLAIT_OLD_VALUE_OTHER,
                                &member, shaper->scratch);
  plait_new_member_append (&member, a, out);
}

static PlaitColumns *
make_columns (PlaitShaper *shaper, const PlaitColumns *a, const PlaitColumns *b)
{
  PlaitSpan models[] = { a != NULL ? a->model : PLAIT_SPAN ("{}"),
                         b != NULL ? b->model : PLAIT_ABSENT };
  g_autoptr (GString) model = g_string_new (NULL);

  if ((a == NULL && b == NULL) || (shaper->layout != NULL && shaper->layout->makes_arrays))
    return plait_columns_new_of_types (PLAIT_UNKNOWN_TYPES);

  PlaitSpan brought = b != NULL && shaper->cutter != NULL
                          ? plait_field_cutter_cut_model (shaper->cutter, b->model)
                          : models[PLAIT_B];

  /* An array of partners is a single cell. */
  if (shaper->plan->partners == PLAIT_PARTNERS_COLLECT)
    append_model (shaper, model, models[PLAIT_A], PLAIT_SPAN ("null"));
  else if (b != NULL)
    append_model (shaper, model, models[PLAIT_A], brought);
  else
    plait_append (model, models[PLAIT_A]);
  if (shaper->plan->measure != NULL)
    plait_new_field_add_last_to_model (shaper->plan->measure, model, PLAIT_SPAN ("null"));

  gboolean fits = a != NULL && b != NULL && rows_fit_model (shaper, models);
  PlaitColumns *columns = plait_columns_new (plait_span_of_string (model),
                                             fits && a->complete && b->complete);

  columns->ordered = fits && a->ordered && b->ordered;
  plait_columns_inherit_case_variants (columns, a);
  plait_columns_inherit_case_variants (columns, b);
  if (shaper->flat != NULL && a != NULL && b != NULL)
    plait_columns_add_case_variants (columns, a->model, brought);
  return columns;
}

PlaitColumns *
plait_shaper_make_columns (PlaitShaper *shaper, PlaitColumns *const *inputs)
{
  const PlaitColumns *a = inputs[PLAIT_A];
  const PlaitColumns *b = inputs[PLAIT_B];

  if (a == NULL && b == NULL && shaper->plan->measure == NULL)
    return NULL;

  PlaitColumns *columns = make_columns (shaper, plait_columns_know_fields (a) ? a : NULL,
                                        plait_columns_know_fields (b) ? b : NULL);

  plait_join_set_types (columns, shaper->plan, shaper->layout, inputs);
  return columns;
}
