#include "engine/nodes/merge/join/join-flat.h"

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/slicer.h"

#define CLASHES_TO_NAME 10

struct _PlaitFlatBuilder
{
  const PlaitFlatLayout *layout;
  GString *name;
  GString *objects[PLAIT_N_SIDES];  /* An array row, made into an object. */
  PlaitSpan *values[PLAIT_N_SIDES]; /* A row's value for each shared name. */
  PlaitSlicer *b;
  GArray *shared_in_b; /* For each member of @b, its number among the shared names. */
};

static void
name_cells (PlaitSurvey *survey)
{
  for (gsize i = 0; i < survey->width; i++)
    {
      g_autofree char *name = g_strdup_printf ("%zu", i);

      plait_names_add (survey->names, plait_span_of_text (name));
    }
}

static void
add_shared_keys (PlaitFlatLayout *layout, const PlaitJoinPlan *plan, PlaitSurvey *const *surveys)
{
  g_autofree guint *in_a = plait_survey_find_paths (surveys[PLAIT_A], plan->sides[PLAIT_A].keys);
  g_autofree guint *in_b = plait_survey_find_paths (surveys[PLAIT_B], plan->sides[PLAIT_B].keys);

  for (guint i = 0; i < plan->sides[PLAIT_A].keys->len; i++)
    if (in_a[i] != PLAIT_NO_NAME && in_b[i] != PLAIT_NO_NAME &&
        plait_span_equal (plait_names_get (surveys[PLAIT_A]->names, in_a[i]),
                          plait_names_get (surveys[PLAIT_B]->names, in_b[i])))
      {
        plait_names_add (layout->shared, plait_names_get (surveys[PLAIT_A]->names, in_a[i]));
        g_ptr_array_add (layout->shared_keys, plan->sides[PLAIT_B].keys->pdata[i]);
      }

  layout->n_keys = plait_names_get_count (layout->shared);
}

static void
add_clashes (PlaitFlatLayout *layout, PlaitSurvey *const *surveys)
{
  const PlaitNames *in_a = surveys[PLAIT_A]->names;
  const PlaitNames *in_b = surveys[PLAIT_B]->names;

  for (guint i = 0; i < plait_names_get_count (in_a); i++)
    plait_names_add (layout->names, plait_names_get (in_a, i));

  for (guint i = 0; i < plait_names_get_count (in_b); i++)
    {
      PlaitSpan name = plait_names_get (in_b, i);

      if (plait_join_plan_brings (layout->plan, name))
        plait_names_add (
            plait_names_find (in_a, name) != PLAIT_NO_NAME ? layout->shared : layout->names, name);
    }
}

static void
rename_clashes (PlaitFlatLayout *layout)
{
  for (guint i = layout->n_keys; i < plait_names_get_count (layout->shared); i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);

      plait_append (name, plait_names_get (layout->shared, i));
      g_string_append (name, layout->plan->suffix);

      guint number = plait_names_add_unique (layout->names, plait_span_of_string (name), "");

      plait_build_text (g_string_truncate (name, 0), plait_names_get (layout->names, number));
      g_ptr_array_add (layout->new_names, g_strdup (name->str));
    }
}

static guint
count_clashes (const PlaitFlatLayout *layout)
{
  return plait_names_get_count (layout->shared) - layout->n_keys;
}

static void
set_clash_error (const PlaitFlatLayout *layout, GError **error)
{
  const char *names[CLASHES_TO_NAME + 1] = { NULL };

  for (guint i = 0; i < MIN (count_clashes (layout), CLASHES_TO_NAME); i++)
    names[i] = plait_names_get (layout->shared, layout->n_keys + i).data;

  g_autofree char *list = plait_message_list (names);

  plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("Both inputs have %s, and ‘on_clash’ is ‘error’. Rename one side’s, choose another "
         "‘on_clash’, or nest B with ‘insertion_key’."),
      list);
}

PlaitFlatLayout *
plait_flat_layout_new (const PlaitJoinPlan *plan, PlaitSurvey *const *surveys, GError **error)
{
  PlaitFlatLayout *layout = g_new (PlaitFlatLayout, 1);
  gboolean has_objects = surveys[PLAIT_A]->has_objects || surveys[PLAIT_B]->has_objects;
  gboolean has_cells = surveys[PLAIT_A]->width + surveys[PLAIT_B]->width > 0;
  gboolean has_names = plait_names_get_count (surveys[PLAIT_A]->names) > 0 ||
                       plait_names_get_count (surveys[PLAIT_B]->names) > 0;

  *layout = (PlaitFlatLayout){
    .names = plait_names_new (),
    .shared_keys = g_ptr_array_new (),
    .plan = plan,
    .is_partial = plait_survey_is_full (surveys[PLAIT_A]) ||
                  plait_survey_is_full (surveys[PLAIT_B]),
    .names_of_a = surveys[PLAIT_A]->names,
    /* Tables with headers and no rows still make a table. */
    .makes_arrays = !has_objects && (has_cells || !has_names),
    .widths = { surveys[PLAIT_A]->width, surveys[PLAIT_B]->width },
    .shared = plait_names_new (),
    .new_names = g_ptr_array_new_with_free_func (g_free),
  };
  if (layout->makes_arrays && plan->fields_b->len > 0)
    layout->widths[PLAIT_B] = plan->fields_b->len;
  if (layout->makes_arrays)
    return layout;

  name_cells (surveys[PLAIT_A]);
  name_cells (surveys[PLAIT_B]);
  add_shared_keys (layout, plan, surveys);
  add_clashes (layout, surveys);
  if (plan->on_clash == PLAIT_CLASH_SUFFIX)
    rename_clashes (layout);
  else
    layout->mixes_values = count_clashes (layout) > 0;
  if (plan->on_clash != PLAIT_CLASH_ERROR || count_clashes (layout) == 0)
    return layout;

  set_clash_error (layout, error);
  plait_flat_layout_free (layout);
  return NULL;
}

void
plait_flat_layout_free (PlaitFlatLayout *layout)
{
  plait_names_free (layout->names);
  g_ptr_array_unref (layout->shared_keys);
  plait_names_free (layout->shared);
  g_ptr_array_unref (layout->new_names);
  g_free (layout);
}

PlaitFlatBuilder *
plait_flat_builder_new (const PlaitFlatLayout *layout)
{
  PlaitFlatBuilder *builder = g_new (PlaitFlatBuilder, 1);

  builder->layout = layout;
  builder->name = g_string_new (NULL);
  builder->b = plait_slicer_new ();
  builder->shared_in_b = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      builder->objects[side] = g_string_new (NULL);
      builder->values[side] = g_new (PlaitSpan, plait_names_get_count (layout->shared));
    }

  return builder;
}

void
plait_flat_builder_free (PlaitFlatBuilder *builder)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_string_free (builder->objects[side], TRUE);
      g_free (builder->values[side]);
    }
  g_string_free (builder->name, TRUE);
  plait_slicer_free (builder->b);
  g_array_unref (builder->shared_in_b);
  g_free (builder);
}

static void
append_cells (GString *out, PlaitSpan row, gsize width)
{
  plait_build_contents (out, row);
  for (gsize i = plait_json_count (row); i < width; i++)
    plait_build_element (out, PLAIT_SPAN ("null"));
}

static PlaitSpan
as_object (PlaitFlatBuilder *builder, guint side, PlaitSpan row)
{
  if (G_LIKELY (plait_json_kind (row) != PLAIT_KIND_ARRAY))
    return row;

  GString *object = g_string_assign (builder->objects[side], "{");
  PlaitJsonIter iter = plait_json_iter (row);

  for (gsize i = 0; i < builder->layout->widths[side]; i++)
    {
      plait_build_comma (object);
      g_string_append_printf (object, "\"%zu\":", i);
      plait_append (object, plait_json_iter_next (&iter) ? iter.value : PLAIT_SPAN ("null"));
    }

  return plait_span_of_string (g_string_append_c (object, '}'));
}

PlaitSpan
plait_flat_builder_adapt (PlaitFlatBuilder *builder, guint side, PlaitSpan row)
{
  return builder->layout->makes_arrays ? row : as_object (builder, side, row);
}

static inline guint
find_shared (PlaitFlatBuilder *builder, PlaitSpan json_name)
{
  return plait_names_find (builder->layout->shared, plait_json_text (json_name, builder->name));
}

static void
split_b (PlaitFlatBuilder *builder, PlaitSpan b)
{
  plait_slicer_split (builder->b, b);
  if (builder->b->has_same_names)
    return;

  g_array_set_size (builder->shared_in_b, builder->b->n_members);
  for (guint i = 0; i < builder->b->n_members; i++)
    g_array_index (builder->shared_in_b, guint,
                   i) = find_shared (builder, plait_slicer_get_name (builder->b, i));
}

static void
append_with_suffixes (PlaitFlatBuilder *builder, GString *out, PlaitSpan a, PlaitSpan b)
{
  const PlaitFlatLayout *layout = builder->layout;

  plait_build_contents (out, a);
  if (plait_span_is_absent (b))
    return;
  if (plait_names_get_count (layout->shared) == 0)
    {
      plait_build_contents (out, b);
      return;
    }

  split_b (builder, b);
  for (guint i = 0; i < builder->b->n_members; i++)
    {
      guint shared = g_array_index (builder->shared_in_b, guint, i);

      if (shared == PLAIT_NO_NAME || (shared < layout->n_keys && plait_span_is_absent (a)))
        plait_build_element (out, plait_slicer_get_member (builder->b, i));
      else if (shared >= layout->n_keys)
        plait_build_member (out,
                            plait_span_of_text (layout->new_names->pdata[shared - layout->n_keys]),
                            plait_slicer_get_value (builder->b, i));
    }
}

static void
note_shared_values (PlaitFlatBuilder *builder, guint side, PlaitSpan row)
{
  for (guint i = 0; i < plait_names_get_count (builder->layout->shared); i++)
    builder->values[side][i] = PLAIT_ABSENT;

  for (PlaitJsonIter iter = plait_json_iter (row); plait_json_iter_next (&iter);)
    {
      guint shared = find_shared (builder, iter.name);

      if (shared != PLAIT_NO_NAME)
        builder->values[side][shared] = iter.value;
    }
}

static inline gboolean
keeps_a (PlaitClash on_clash, PlaitSpan in_b)
{
  return plait_span_is_absent (in_b) || on_clash == PLAIT_CLASH_KEEP_A ||
         (on_clash == PLAIT_CLASH_B_UNLESS_BLANK && plait_json_is_blank (in_b));
}

/* One value for each clashing name, which stands at A's place. */
static void
append_with_winners (PlaitFlatBuilder *builder, GString *out, PlaitSpan a, PlaitSpan b)
{
  const PlaitFlatLayout *layout = builder->layout;

  note_shared_values (builder, PLAIT_A, a);
  note_shared_values (builder, PLAIT_B, b);

  for (PlaitJsonIter iter = plait_json_iter (a); plait_json_iter_next (&iter);)
    {
      guint shared = find_shared (builder, iter.name);
      gboolean clashes = shared != PLAIT_NO_NAME && shared >= layout->n_keys;
      PlaitSpan in_b = clashes ? builder->values[PLAIT_B][shared] : PLAIT_ABSENT;

      plait_build_element (out, plait_span_between (iter.name.data, iter.value.data));
      if (keeps_a (layout->plan->on_clash, in_b))
        plait_append (out, iter.value);
      else if (layout->plan->on_clash != PLAIT_CLASH_DEEP)
        plait_append (out, in_b);
      else
        plait_build_merged (out, iter.value, in_b);
    }

  for (PlaitJsonIter iter = plait_json_iter (b); plait_json_iter_next (&iter);)
    {
      guint shared = find_shared (builder, iter.name);

      if (shared == PLAIT_NO_NAME ||
          (shared >= layout->n_keys && plait_span_is_absent (builder->values[PLAIT_A][shared])))
        plait_build_element (out, plait_json_iter_get_member (&iter));
    }
}

static void
append_objects (PlaitFlatBuilder *builder, GString *out, PlaitSpan a, PlaitSpan b)
{
  g_string_append_c (out, '{');
  if (!builder->layout->mixes_values)
    append_with_suffixes (builder, out, a, b);
  else if (plait_span_is_absent (a))
    plait_build_contents (out, b);
  else
    append_with_winners (builder, out, a, b);
  g_string_append_c (out, '}');
}

/* The layout of these two rows alone, in which a name that any row of A has still clashes. */
static PlaitFlatLayout *
lay_out_pair (PlaitFlatBuilder *builder, PlaitSpan a, PlaitSpan b, GError **error)
{
  g_autoptr (PlaitSurvey) in_a = plait_survey_new ();
  g_autoptr (PlaitSurvey) in_b = plait_survey_new ();

  in_a->has_objects = TRUE;
  plait_names_add_members (in_a->names, a, builder->name);
  plait_names_add_members (in_b->names, b, builder->name);
  for (guint i = 0; i < plait_names_get_count (in_b->names); i++)
    if (plait_names_find (builder->layout->names_of_a, plait_names_get (in_b->names, i)) !=
        PLAIT_NO_NAME)
      plait_names_add (in_a->names, plait_names_get (in_b->names, i));

  return plait_flat_layout_new (builder->layout->plan, (PlaitSurvey *[]){ in_a, in_b }, error);
}

gboolean
plait_flat_builder_append (PlaitFlatBuilder *builder,
                           GString *out,
                           PlaitSpan a,
                           PlaitSpan b,
                           GError **error)
{
  const PlaitFlatLayout *layout = builder->layout;

  if (layout->makes_arrays)
    {
      g_string_append_c (out, '[');
      append_cells (out, a, layout->widths[PLAIT_A]);
      append_cells (out, b, layout->widths[PLAIT_B]);
      g_string_append_c (out, ']');
      return TRUE;
    }

  a = as_object (builder, PLAIT_A, a);
  b = as_object (builder, PLAIT_B, b);
  if (G_LIKELY (!layout->is_partial))
    {
      append_objects (builder, out, a, b);
      return TRUE;
    }

  PlaitFlatLayout *own_layout = lay_out_pair (builder, a, b, error);

  if (own_layout == NULL)
    return FALSE;

  PlaitFlatBuilder *own_builder = plait_flat_builder_new (own_layout);

  append_objects (own_builder, out, a, b);
  plait_flat_builder_free (own_builder);
  plait_flat_layout_free (own_layout);
  return TRUE;
}
