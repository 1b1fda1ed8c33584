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

/* B's cells follow A's. */
static void
append_cells (GString *out, const PlaitFlatLayout *layout, PlaitTypeIndex *const *sides)
{
  gsize position = 0;

  g_string_append_c (out, '{');
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (gsize i = 0; i < MIN (layout->widths[side], PLAIT_MAX_COLUMNS); i++)
      {
        g_autofree char *name = g_strdup_printf ("%zu", i);

        plait_build_comma (out);
        g_string_append_printf (out, "\"%zu\":", position++);
        plait_append (out, plait_type_index_find_member (sides[side], plait_span_of_text (name)));
      }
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

static void
append_flat (GString *out, const PlaitFlatLayout *layout, PlaitTypeIndex *const *sides)
{
  g_autoptr (GString) shared = g_string_new (NULL);
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);
  PlaitFlatBuilder *builder = plait_flat_builder_new (layout);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      append_shared (g_string_truncate (shared, 0), layout, side, sides);
      plait_build_merged (side == PLAIT_A ? a : b, sides[side]->types.shape,
                          plait_span_of_string (shared));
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

static void
append_nested (GString *out, const PlaitJoinPlan *plan, PlaitTypeIndex *const *sides)
{
  g_autoptr (GString) a_shape = g_string_new (NULL);
  g_autoptr (GString) b_shape = g_string_new (NULL);
  g_autoptr (GString) partners = g_string_new (NULL);
  PlaitSpan a = keeps_lone_b (plan) ? add_stand_in (plan, PLAIT_A, sides, a_shape).shape
                                    : sides[PLAIT_A]->types.shape;
  PlaitSpan b = sides[PLAIT_B]->types.shape;

  if (plan->partners == PLAIT_PARTNERS_COLLECT)
    {
      plait_shape_append_array (partners, b);
      b = plait_span_of_string (partners);
    }
  else if (plan->placeholder)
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
  PlaitTypeIndex *sides[] = { a, b };

  if (layout == NULL)
    append_nested (shape, plan, sides);
  else if (layout->makes_arrays)
    append_cells (shape, layout, sides);
  else
    append_flat (shape, layout, sides);

  plait_columns_set_types (columns,
                           plait_types_combine (a->types, b->types, plait_span_of_string (shape)));
}
