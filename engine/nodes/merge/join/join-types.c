#include "engine/nodes/merge/join/join-types.h"

#include "engine/base/limits.h"
#include "engine/nodes/merge/join/join-shape.h"
#include "engine/record/build.h"
#include "engine/record/key.h"

static gboolean
keeps_lone_b (const PlaitJoinPlan *plan)
{
  return plan->sides[PLAIT_B].unmatched_fate == PLAIT_UNMATCHED_KEPT;
}

static void
add_cell (GString *out, gsize position, PlaitSpan shape)
{
  plait_build_comma (out);
  g_string_append_printf (out, "\"%zu\":", position);
  plait_append (out, shape);
}

/* B's cells follow A's. */
static void
append_cells (GString *out,
              const PlaitFlatLayout *layout,
              PlaitTypeIndex *const *sides,
              PlaitSpan measure)
{
  const GPtrArray *fields = layout->plan->fields_b;
  gsize position = 0;

  g_string_append_c (out, '{');
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (gsize i = 0; i < MIN (layout->widths[side], PLAIT_MAX_COLUMNS); i++)
      {
        g_autofree char *name = g_strdup_printf ("%zu", i);

        add_cell (out, position++,
                  side == PLAIT_B && fields->len > 0
                      ? plait_type_index_find (sides[side], fields->pdata[i])
                      : plait_type_index_find_member (sides[side], plait_span_of_text (name)));
      }
  if (layout->plan->measure != NULL)
    add_cell (out, position, measure);
  g_string_append_c (out, '}');
}

/* Lists every name that both sides have. One whose value may come from either gets both types. */
static void
append_shared (GString *out,
               const PlaitFlatLayout *layout,
               guint side,
               PlaitTypeIndex *const *sides)
{
  g_autoptr (GString) either = g_string_new (NULL);

  g_string_append_c (out, '{');
  for (guint i = 0; i < plait_names_get_count (layout->shared); i++)
    {
      PlaitSpan name = plait_names_get (layout->shared, i);
      PlaitTypes own = sides[side]->types;
      PlaitTypes other = sides[!side]->types;

      own.shape = plait_type_index_find_member (sides[side], name);
      other.shape = plait_type_index_find_member (sides[!side], name);
      if (i < layout->n_keys ? keeps_lone_b (layout->plan) : layout->mixes_values)
        own = plait_types_merge (own, other, either);
      plait_build_name_span (out, name);
      plait_append (out, own.shape);
    }
  g_string_append_c (out, '}');
}

/* B's @shape without the fields that stay behind, which could be taken for A's. */
static PlaitSpan
leave_out_fields (const PlaitJoinPlan *plan, PlaitSpan shape, GString *out)
{
  g_autoptr (GString) name = g_string_new (NULL);

  if (plan->fields_b->len == 0 || plait_json_kind (shape) != PLAIT_KIND_OBJECT)
    return shape;

  g_string_append_c (out, '{');
  for (PlaitJsonIter iter = plait_json_iter (shape); plait_json_iter_next (&iter);)
    if (plait_join_plan_brings (plan, plait_json_text (iter.name, name)))
      plait_build_element (out, plait_json_iter_get_member (&iter));
  return plait_span_of_string (g_string_append_c (out, '}'));
}

static void
append_flat (GString *out, const PlaitFlatLayout *layout, PlaitTypeIndex *const *sides)
{
  g_autoptr (GString) shared = g_string_new (NULL);
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);
  g_autoptr (GString) brought = g_string_new (NULL);
  PlaitSpan shapes[] = { sides[PLAIT_A]->types.shape,
                         leave_out_fields (layout->plan, sides[PLAIT_B]->types.shape, brought) };
  PlaitFlatBuilder *builder = plait_flat_builder_new (layout);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      append_shared (g_string_truncate (shared, 0), layout, side, sides);
      plait_build_merged (side == PLAIT_A ? a : b, shapes[side], plait_span_of_string (shared));
    }

  if (!plait_flat_builder_append (builder, out, plait_span_of_string (a), plait_span_of_string (b),
                                  NULL))
    plait_append (out, plait_span_of_string (a));
  plait_flat_builder_free (builder);
}

/* The types of @side, where a missing row of it gets its key from the other side's. */
static PlaitTypes
add_stand_in (const PlaitJoinPlan *plan, guint side, PlaitTypeIndex *const *sides, GString *shape)
{
  g_autoptr (GString) key = g_string_new (NULL);

  plait_key_append_fields (key, plan->sides[side].keys, plan->sides[!side].keys,
                           sides[!side]->shape);
  return plait_types_merge (
      sides[side]->types, plait_types_reshape (PLAIT_NO_TYPES, plait_span_of_string (key)), shape);
}

/* Rows of B that may be arrays have only the cells that come across, in their new places. */
static PlaitSpan
renumber_cells (const PlaitJoinPlan *plan, PlaitTypeIndex *b, GString *out)
{
  const GPtrArray *fields = plan->fields_b;
  g_autoptr (GString) cells = g_string_new ("{");

  for (guint i = 0; i < fields->len; i++)
    if (((const PlaitPath *) fields->pdata[i])->steps[0].index >= 0)
      add_cell (cells, i, plait_type_index_find (b, fields->pdata[i]));
  if (cells->len == 1 || plait_json_kind (b->types.shape) != PLAIT_KIND_OBJECT)
    return b->types.shape;

  plait_build_merged (out, b->types.shape, plait_span_of_string (g_string_append_c (cells, '}')));
  return plait_span_of_string (out);
}

static void
append_nested (GString *out,
               const PlaitJoinPlan *plan,
               PlaitTypeIndex *const *sides,
               gboolean b_has_names)
{
  g_autoptr (GString) a_shape = g_string_new (NULL);
  g_autoptr (GString) b_shape = g_string_new (NULL);
  g_autoptr (GString) cells = g_string_new (NULL);
  g_autoptr (GString) partners = g_string_new (NULL);
  PlaitSpan a = keeps_lone_b (plan) ? add_stand_in (plan, PLAIT_A, sides, a_shape).shape
                                    : sides[PLAIT_A]->types.shape;
  PlaitSpan b = b_has_names ? sides[PLAIT_B]->types.shape
                            : renumber_cells (plan, sides[PLAIT_B], cells);

  if (plan->partners == PLAIT_PARTNERS_COLLECT)
    {
      plait_shape_append_array (partners, b);
      b = plait_span_of_string (partners);
    }
  else if (plan->placeholder && cells->len == 0)
    b = add_stand_in (plan, PLAIT_B, sides, b_shape).shape;

  plait_new_field_append_shape (plan->nest, a,
                                plait_join_nests_over_key (plan, a) ? PLAIT_OLD_VALUE_REDUNDANT
                                                                    : PLAIT_OLD_VALUE_OTHER,
                                b, out);
}

void
plait_join_set_types (PlaitColumns *columns,
                      const PlaitJoinPlan *plan,
                      const PlaitFlatLayout *layout,
                      PlaitColumns *const *inputs)
{
  g_autoptr (PlaitTypeIndex) a = plait_columns_index_types (inputs[PLAIT_A]);
  g_autoptr (PlaitTypeIndex) b = plait_columns_index_types (inputs[PLAIT_B]);
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) number = g_string_new (NULL);
  PlaitTypeIndex *sides[] = { a, b };
  gboolean makes_arrays = layout != NULL && layout->makes_arrays;

  plait_column_type_append ((PlaitColumnType){ .kind = PLAIT_COLUMN_NUMBER }, number);
  if (layout == NULL)
    append_nested (shape, plan, sides, plait_columns_know_fields (inputs[PLAIT_B]));
  else if (makes_arrays)
    append_cells (shape, layout, sides, plait_span_of_string (number));
  else
    append_flat (shape, layout, sides);
  if (plan->measure != NULL && !makes_arrays)
    plait_new_field_add_last_to_model (plan->measure, shape, plait_span_of_string (number));

  plait_columns_set_types (columns,
                           plait_types_combine (a->types, b->types, plait_span_of_string (shape)));
}
