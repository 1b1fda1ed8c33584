#include "engine/nodes/shape/group/group-table.h"

#include "engine/base/fetch.h"
#include "engine/record/build.h"

PlaitGroupTable *
plait_group_table_new (const PlaitGroupPlan *plan)
{
  PlaitGroupTable *table = g_new (PlaitGroupTable, 1);

  *table = (PlaitGroupTable){
    .plan = plan,
    .keys = plait_names_new (),
    .heads = plait_batch_builder_new (0),
    .firsts = g_array_new (FALSE, FALSE, sizeof (guint64)),
    .distinct = plait_names_new (),
    .tallies = g_array_sized_new (FALSE, TRUE, sizeof (PlaitTally), 1),
  };
  plait_tally_scratch_init (&table->scratch);
  return table;
}

void
plait_group_table_free (PlaitGroupTable *table)
{

  for (guint group = 0; group < plait_group_table_get_count (table); group++)
    for (guint i = 0; i < table->plan->n_aggregates; i++)
      plait_tally_clear (&plait_group_table_get_tallies (table, group)[i], table->plan->ops[i]);

  plait_names_free (table->keys);
  plait_batch_builder_free (table->heads);
  g_array_unref (table->firsts);
  plait_tally_scratch_clear (&table->scratch);
  plait_names_free (table->distinct);
  g_array_unref (table->tallies);
  g_free (table);
}

void
plait_group_table_open (PlaitGroupTable *table, guint64 first)
{
  g_array_append_val (table->firsts, first);
  g_array_set_size (table->tallies, table->tallies->len + table->plan->n_aggregates);

  /* A block keeps the hint when it grows, so giving it at each doubling is enough. */
  if ((table->firsts->len & (table->firsts->len - 1)) == 0)
    plait_fetch_prepare (table->tallies->data);
}

guint64
plait_group_table_get_size (const PlaitGroupTable *table)
{
  guint most = MAX (table->tallies->len, plait_names_get_count (table->distinct));

  if (MAX (most, table->firsts->len) > PLAIT_MAX_NAMES / 2)
    return G_MAXINT64;

  return plait_names_get_size (table->keys) + plait_names_get_size (table->distinct) +
         table->heads->text->len + table->scratch.n_grown +
         (guint64) table->firsts->len * (sizeof (guint64) + sizeof (gsize)) +
         (guint64) table->tallies->len * sizeof (PlaitTally);
}

void
plait_group_table_take_record (const PlaitGroupTable *table,
                               guint group,
                               PlaitTallyScratch *scratch,
                               GString *out)
{
  PlaitTally *tallies = plait_group_table_get_tallies (table, group);

  g_string_append_c (out, '{');
  plait_build_contents (out, plait_batch_builder_get (table->heads, group));
  for (guint i = 0; i < table->plan->n_aggregates; i++)
    {
      plait_build_element (out, plait_span_of_text (table->plan->leads[i]));
      plait_tally_take_result (&tallies[i], table->plan->ops[i], scratch, out);
    }
  g_string_append_c (out, '}');
}
