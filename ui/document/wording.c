#include "ui/document/wording.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/mentions.h"

char *
plait_node_label_message (const PlaitNode *node, const char *message)
{
  return plait_label_message (plait_node_types (), node, message);
}

static void
add_sentence (GString *text, const char *format, const char *subject)
{
  g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""), format, subject);
}

static void
add_count (GString *text, const char *format, guint64 count)
{
  g_autofree char *number = plait_count_to_text (count);

  add_sentence (text, format, number);
}

/* Lists the main ports with their counts. @format takes a count and a port's label. */
static char *
list_ports (const GPtrArray *ports, const guint64 *counts, const char *format)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      const PlaitPort *port = ports->pdata[i];
      g_autofree char *label = plait_message_excerpt (plait_span_of_text (port->label));
      g_autofree char *count = plait_count_to_text (counts[i]);

      if (port->role == PLAIT_PORT_MAIN)
        g_string_append_printf (g_string_append (list, list->len > 0 ? ", " : ""), format, count,
                                label);
    }

  return g_string_free (list, FALSE);
}

static void
add_inputs (GString *text, const PlaitNodeReport *report)
{
  const GPtrArray *inputs = report->node->ports.inputs;
  /* Translators: a number of records, and an input. */
  g_autofree char *list = list_ports (inputs, report->records_in, _ ("%s from “%s”"));
  guint n_inputs = plait_ports_count (inputs, PLAIT_PORT_MAIN);

  if (n_inputs == 1)
    add_count (text, ngettext ("%s record came in.", "%s records came in.", report->records_in[0]),
               report->records_in[0]);
  else if (n_inputs > 1)
    add_sentence (text, _ ("Records in: %s."), list);
}

static void
add_outputs (GString *text, const PlaitNodeReport *report, gboolean is_source)
{
  const GPtrArray *outputs = report->node->ports.outputs;
  /* Translators: a number of records, and an output. */
  g_autofree char *list = list_ports (outputs, report->records_out, _ ("%s to “%s”"));
  guint n_outputs = plait_ports_count (outputs, PLAIT_PORT_MAIN);
  guint64 count = n_outputs > 0 ? report->records_out[0] : 0;

  if (n_outputs > 1)
    add_sentence (text, _ ("Records out: %s."), list);
  else if (n_outputs == 1 && is_source)
    add_count (text, ngettext ("%s record was read.", "%s records were read.", count), count);
  else if (n_outputs == 1)
    add_count (text, ngettext ("%s went on.", "%s went on.", count), count);
}

char *
plait_node_report_narrate (const PlaitNodeReport *report)
{
  gboolean is_source = report->node->ports.inputs->len == 0;
  GString *text = g_string_new (NULL);

  add_inputs (text, report);
  add_outputs (text, report, is_source);
  if (report->failed > 0)
    add_count (text, ngettext ("%s failed.", "%s failed.", report->failed), report->failed);
  if (report->dropped > 0)
    add_count (text,
               is_source ? ngettext ("%s other row was skipped, such as a title or an empty row.",
                                     "%s other rows were skipped, such as titles and empty rows.",
                                     report->dropped)
                         : ngettext ("%s was left out.", "%s were left out.", report->dropped),
               report->dropped);
  if (report->files != NULL)
    add_count (text, ngettext ("It wrote %s file.", "It wrote %s files.", report->files->len),
               report->files->len);
  return g_string_free (text, FALSE);
}

/* Branches may each have the same rows, so the counts of several places are not added up. */
static char *
word_leftovers (PlaitLeftoverKind kind, guint64 n_places, guint64 n_rows)
{
  if (kind == PLAIT_LEFTOVER_FAILED)
    return plait_count_format (
        ngettext ("%s failed row not kept", "%s failed rows not kept", n_rows), n_rows);
  if (kind == PLAIT_LEFTOVER_UNWRITTEN && n_places == 1)
    return plait_count_format (ngettext ("%s row not written", "%s rows not written", n_rows),
                               n_rows);
  if (kind == PLAIT_LEFTOVER_UNWRITTEN)
    return plait_count_format (
        ngettext ("%s result not written", "%s results not written", n_places), n_places);
  if (n_places == 1)
    return plait_count_format (ngettext ("%s row set aside", "%s rows set aside", n_rows), n_rows);
  return plait_count_format (
      ngettext ("rows set aside in %s place", "rows set aside in %s places", n_places), n_places);
}

char *
plait_report_make_headline (const PlaitReport *report, const char *outcome)
{
  GString *headline = g_string_new (outcome);
  guint64 n_places[PLAIT_N_LEFTOVER_KINDS] = { 0 };
  guint64 n_rows[PLAIT_N_LEFTOVER_KINDS] = { 0 };

  for (guint i = 0; report->status == PLAIT_RUN_SUCCEEDED && i < report->leftovers->len; i++)
    {
      const PlaitLeftover *left = &g_array_index (report->leftovers, PlaitLeftover, i);

      n_places[left->kind]++;
      n_rows[left->kind] += left->count;
    }

  for (PlaitLeftoverKind kind = 0; kind < PLAIT_N_LEFTOVER_KINDS; kind++)
    if (n_places[kind] > 0)
      {
        g_autofree char *words = word_leftovers (kind, n_places[kind], n_rows[kind]);

        g_string_append_printf (headline, " · %s", words);
      }

  return g_string_free (headline, FALSE);
}
