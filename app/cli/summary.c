#include "app/cli/summary.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "engine/record/json.h"
#include "engine/run/report-text.h"

#define MOST_TALLIED_VALUES 10
#define WIDEST_ID_COLUMN 24

static int
measure_ids (const PlaitReport *report)
{
  int width = 0;

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = g_ptr_array_index (report->nodes, i);

      width = MAX (width, plait_console_measure (node->node->id));
    }

  return MIN (width, WIDEST_ID_COLUMN);
}

static void
print_section (const PlaitNodeReport *report, int indent)
{
  const char *title;
  char *line;

  for (guint i = 0; (line = plait_node_report_describe_section (report, i, &title)) != NULL; i++)
    {
      plait_console_say ("%*s  %s: %s", indent, "", title, line);
      g_free (line);
    }
}

static void
print_tallies (const PlaitNodeReport *report, int indent)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (report->counts));

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *tally = plait_tally_describe (iter.name, iter.value, MOST_TALLIED_VALUES);

      plait_console_say ("%*s  %s", indent, "", tally);
    }
}

static void
print_counts (const PlaitReport *report)
{
  int width = measure_ids (report);

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = g_ptr_array_index (report->nodes, i);
      g_autofree char *counts = plait_node_report_describe (node);
      int padding = MAX (width - plait_console_measure (node->node->id), 0);

      plait_console_say ("%s%*s  %s", node->node->id, padding, "", counts);
      print_section (node, width);
      print_tallies (node, width);
    }
}

static void
print_warnings (const PlaitNodeReport *report,
                const PlaitPipeline *pipeline,
                const PlaitOverrides *overrides)
{
  for (guint i = 0; i < report->warnings->len; i++)
    {
      g_autofree char *text = plait_overrides_describe (overrides, pipeline,
                                                        report->warnings->pdata[i]);

      plait_console_warn ("%s", text);
    }
}

static void
print_errors (const PlaitReport *report,
              const PlaitPipeline *pipeline,
              const PlaitOverrides *overrides)
{
  const char *own_error = plait_report_get_own_error (report);

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = g_ptr_array_index (report->nodes, i);

      if (node->error == NULL)
        continue;

      g_autofree char *text = plait_overrides_describe (overrides, pipeline, node->error);

      plait_console_error ("%s", text);
    }

  if (own_error != NULL)
    plait_console_error ("%s", own_error);
}

void
plait_summary_print (const PlaitReport *report,
                     const PlaitPipeline *pipeline,
                     const PlaitOverrides *overrides,
                     gboolean with_counts)
{
  gboolean tells_counts = with_counts && report->status == PLAIT_RUN_SUCCEEDED;

  if (tells_counts)
    print_counts (report);
  for (guint i = 0; i < report->nodes->len; i++)
    print_warnings (g_ptr_array_index (report->nodes, i), pipeline, overrides);

  if (tells_counts)
    plait_console_say (_ ("Done in %.2f s."), (double) report->microseconds / G_USEC_PER_SEC);
  else if (report->status == PLAIT_RUN_FAILED)
    print_errors (report, pipeline, overrides);
  else if (report->status == PLAIT_RUN_CANCELLED)
    plait_console_error (_ ("The run was interrupted. No output file was changed."));
}
