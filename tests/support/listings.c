#include "tests/support/listings.h"

#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"

PlaitPipeline *
plait_test_pipeline_new (const char *folder, const char *nodes)
{
  g_autofree char *text = g_strdup_printf ("{'plait':1,'nodes':[%s]}", nodes);
  g_autoptr (GError) error = NULL;
  PlaitPipeline *pipeline = plait_pipeline_load_text (
      plait_node_types (), plait_span_of_text (g_strdelimit (text, "'", '"')), folder, &error);

  g_assert_no_error (error);
  return pipeline;
}

PlaitPortRecords *
plait_test_port_records_new (const char *folder,
                             const char *nodes,
                             const char *id,
                             const char *port)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);

  return plait_test_port_records_new_within (budget, folder, nodes, id, port);
}

PlaitPortRecords *
plait_test_port_records_new_within (PlaitBudget *budget,
                                    const char *folder,
                                    const char *nodes,
                                    const char *id,
                                    const char *port)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (folder, nodes);
  g_autoptr (PlaitPreview) preview = plait_preview_new (pipeline, NULL, NULL, budget);
  g_autoptr (GPtrArray) ports = NULL;

  plait_preview_compute (preview, NULL);
  ports = plait_port_records_list (preview, id);
  for (guint i = 0; i < ports->len; i++)
    if (g_str_equal (((PlaitPortRecords *) ports->pdata[i])->port->name, port))
      return plait_port_records_ref (ports->pdata[i]);

  g_assert_not_reached ();
}

PlaitListing *
plait_test_listing_new (PlaitPortRecords *records, PlaitQuery query, PlaitListing *earlier)
{
  PlaitListing *listing = earlier != NULL ? plait_listing_ref (earlier) : NULL;

  do
    {
      g_autoptr (PlaitListing) before = listing;
      g_autoptr (GError) error = NULL;

      listing = plait_listing_new (records, &query, before, NULL, &error);
      g_assert_no_error (error);
    }
  while (!listing->caught_up);

  return listing;
}

char *
plait_test_page_describe (const PlaitPage *page)
{
  const PlaitPageArea *area = &page->area;
  GString *text = g_string_new (NULL);

  for (guint64 line = area->first_line; line < area->first_line + area->n_lines; line++)
    {
      g_string_append_printf (text, "%" G_GUINT64_FORMAT, plait_page_get_number (page, line));
      for (guint i = 0; i < area->n_columns; i++)
        {
          const PlaitCell *cell = plait_page_get_cell (page, line, area->first_column + i);
          gboolean absent = cell->kind == PLAIT_KIND_ABSENT && *cell->text == '\0';

          g_string_append_printf (text, "|%s%s", absent ? "-" : cell->text, cell->found ? "*" : "");
        }
      g_string_append_c (text, '\n');
    }

  return g_string_free (text, FALSE);
}
