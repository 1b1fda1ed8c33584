#include "engine/run/report-text.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"

static void
build_seconds (GString *out, gint64 microseconds)
{
  plait_build_name (out, "seconds");
  g_string_append_printf (out, "%" G_GINT64_FORMAT ".%06d", microseconds / G_USEC_PER_SEC,
                          (int) (microseconds % G_USEC_PER_SEC));
}

static void
build_port_counts (GString *out, const char *name, const GPtrArray *ports, const guint64 *counts)
{
  plait_build_open_member (out, name, '{');
  for (guint i = 0; i < ports->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (ports, i);

      if (port->role != PLAIT_PORT_FREE)
        plait_build_count_member (out, port->name, counts[i]);
    }
  g_string_append_c (out, '}');
}

static void
build_warnings (GString *out, const GPtrArray *warnings)
{
  plait_build_open_member (out, "warnings", '[');
  for (guint i = 0; i < warnings->len; i++)
    {
      const PlaitProblem *warning = g_ptr_array_index (warnings, i);
      g_autofree char *text = plait_message_to_text (warning->message);

      plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (text));
    }
  g_string_append_c (out, ']');
}

static void
build_failures (GString *out, const GPtrArray *failures)
{
  plait_build_open_member (out, "failures", '[');
  for (guint i = 0; i < failures->len; i++)
    {
      const PlaitFailure *failure = g_ptr_array_index (failures, i);

      plait_build_element (out, PLAIT_SPAN ("{"));
      plait_build_name (out, "record");
      g_string_append (out, failure->record);
      plait_build_text_member (out, "input", failure->input);
      plait_build_text_member (out, "reason", plait_reason_get_name (failure->reason));
      plait_build_message_member (out, "message", failure->message);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

static void
build_files (GString *out, const GPtrArray *paths)
{
  plait_build_open_member (out, "files", '[');
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *path = g_utf8_make_valid (paths->pdata[i], -1);

      plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (path));
    }
  g_string_append_c (out, ']');
}

static void
build_node (GString *out, const PlaitNodeReport *report)
{
  const PlaitNode *node = report->node;

  plait_build_element (out, PLAIT_SPAN ("{"));
  plait_build_text_member (out, "id", node->id);
  plait_build_text_member (out, "type", node->type_name);
  plait_build_message_member (out, "error", report->error != NULL ? report->error->message : NULL);
  build_port_counts (out, "in", node->ports.inputs, report->records_in);
  build_port_counts (out, "out", node->ports.outputs, report->records_out);
  plait_build_count_member (out, "failed", report->failed);
  plait_build_count_member (out, "dropped", report->dropped);
  build_seconds (out, report->microseconds);

  if (report->files != NULL)
    build_files (out, report->files);
  if (report->section != NULL)
    {
      plait_build_open_member (out, report->section->name, '{');
      report->section->build_members (report->section_data, out);
      g_string_append_c (out, '}');
    }
  if (report->counts != NULL)
    {
      plait_build_name (out, "counts");
      g_string_append (out, report->counts);
    }

  build_warnings (out, report->warnings);
  build_failures (out, report->failures);
  g_string_append_c (out, '}');
}

char *
plait_report_to_json (const PlaitReport *report)
{
  static const char *const statuses[] = {
    [PLAIT_RUN_SUCCEEDED] = "succeeded",
    [PLAIT_RUN_FAILED] = "failed",
    [PLAIT_RUN_CANCELLED] = "cancelled",
  };
  g_autoptr (GString) json = g_string_new ("{");
  GString *text = g_string_new (NULL);

  plait_build_text_member (json, "status", statuses[report->status]);
  plait_build_message_member (json, "error", report->error);
  build_seconds (json, report->microseconds);
  plait_build_open_member (json, "nodes", '[');
  for (guint i = 0; i < report->nodes->len; i++)
    build_node (json, g_ptr_array_index (report->nodes, i));
  g_string_append (json, "]}");

  plait_build_pretty (text, plait_span_of_string (json), 0);
  g_string_append_c (text, '\n');
  return g_string_free (text, FALSE);
}

/* Adds to a comma-separated list. @format takes the count as a text. */
static void
list_count (GString *list, const char *format, guint64 count)
{
  g_autofree char *item = plait_count_format (format, count);

  g_string_append_printf (list, list->len > 0 ? ", %s" : "%s", item);
}

/* Returns how many records left by the fail ports among @ports. */
static guint64
list_ports (GString *list, const GPtrArray *ports, const guint64 *counts)
{
  guint64 routed = 0;

  for (guint i = 0; i < ports->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (ports, i);
      g_autofree char *label = plait_message_excerpt (plait_span_of_text (port->label));

      if (port->role == PLAIT_PORT_FREE)
        continue;
      if (port->role == PLAIT_PORT_FAIL)
        routed += counts[i];
      g_string_append_printf (list, "%s%s %'" G_GUINT64_FORMAT, list->len > 0 ? ", " : "", label,
                              counts[i]);
    }

  return routed;
}

char *
plait_node_report_describe (const PlaitNodeReport *report)
{
  GString *line = g_string_new (NULL);
  g_autoptr (GString) outputs = g_string_new (NULL);
  guint64 routed = list_ports (outputs, report->node->ports.outputs, report->records_out);

  if (report->failed > routed)
    list_count (outputs, ngettext ("%s failed", "%s failed", report->failed), report->failed);
  if (report->dropped > 0)
    list_count (outputs, ngettext ("%s dropped", "%s dropped", report->dropped), report->dropped);
  if (report->files != NULL)
    list_count (outputs, ngettext ("%s file", "%s files", report->files->len), report->files->len);

  list_ports (line, report->node->ports.inputs, report->records_in);
  if (line->len > 0 && outputs->len > 0)
    g_string_append (line, " → ");
  g_string_append (line, outputs->str);
  return g_string_free (line, FALSE);
}

char *
plait_node_report_describe_section (const PlaitNodeReport *report, guint index, const char **title)
{
  return report->section != NULL ? report->section->describe (report->section_data, index, title)
                                 : NULL;
}

char *
plait_tally_describe (PlaitSpan json_name, PlaitSpan values, guint most)
{
  g_autofree char *name = plait_json_dup_text (json_name);
  g_autofree char *shown_name = plait_message_excerpt (plait_span_of_text (name));
  GString *text = g_string_new (shown_name);
  PlaitJsonIter iter = plait_json_iter (values);

  for (guint i = 0; i < most && plait_json_iter_next (&iter); i++)
    {
      g_autofree char *value = plait_message_excerpt (plait_member_get (iter.value, "value"));
      g_autofree char *digits = plait_span_dup (plait_member_get (iter.value, "count"));
      g_autofree char *count = plait_count_to_text (g_ascii_strtoull (digits, NULL, 10));

      g_string_append_printf (text, "%s %s × %s", i == 0 ? ":" : ",", value, count);
    }

  if (plait_json_count (values) > most)
    g_string_append (text, ", …");

  return g_string_free (text, FALSE);
}
