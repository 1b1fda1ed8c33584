/* plait-cli trace FILE NODE[.PORT] N */

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/launch.h"
#include "app/cli/readiness.h"
#include "app/cli/ticker.h"
#include "engine/base/english.h"
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/trace/trace-entry.h"
#include "engine/trace/trace.h"

/* A trace may list millions of records, so it is printed in pieces of about this size. */
#define PIECE_BYTES (64 << 10)

#define SHOWN_CHARACTERS 200

typedef void (*AppendEntry) (GString *out, PlaitTraceEntry *entry, guint64 index);

static PlaitExit
print_piece (GString *out)
{
  PlaitExit exit = plait_console_print (out->str);

  g_string_truncate (out, 0);
  return exit;
}

/* Prints an error and returns FALSE if they cannot be read or printed. */
static gboolean
add_entries (GString *out, PlaitSpool *entries, AppendEntry append)
{
  for (guint64 i = 0; i < plait_spool_get_n_records (entries); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlaitTraceEntry) entry = plait_trace_entry_read (entries, i, &error);

      if (entry == NULL)
        {
          plait_console_error ("%s", error->message);
          return FALSE;
        }

      append (out, entry, i);
      if (out->len < PIECE_BYTES)
        continue;

      if (print_piece (out) != PLAIT_EXIT_DONE)
        return FALSE;
      if (plait_console_reader_has_left ())
        break;
    }

  return TRUE;
}

static void
append_json_entry (GString *out, PlaitTraceEntry *entry, guint64 index)
{
  g_clear_pointer (&entry->value, g_free);
  g_string_append (out, index > 0 ? "," : "");
  plait_trace_entry_append_json (entry, out);
}

static gboolean
add_json_list (GString *out, const char *name, PlaitSpool *entries)
{
  g_string_append_printf (out, "\"%s\":[", name);
  if (!add_entries (out, entries, append_json_entry))
    return FALSE;

  g_string_append (out, "],");
  return TRUE;
}

static gboolean
add_json (GString *out, const PlaitTraceRequest *request, const PlaitTrace *trace)
{
  g_string_append_c (out, '{');
  if (!request->forwards && !add_json_list (out, "sources", trace->sources))
    return FALSE;
  if (plait_spool_get_n_records (trace->fates) > 0 && !add_json_list (out, "fates", trace->fates))
    return FALSE;

  g_string_append (out, "\"nodes\":[");
  for (guint i = 0; i < trace->nodes->len; i++)
    {
      plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (((const PlaitNode *) trace->nodes->pdata[i])->id));
    }

  g_string_append (out, "]}\n");
  return TRUE;
}

/* A line of detail, if there is any @text. */
static void
append_detail (GString *out, const char *indent, const char *text, gsize max_characters)
{
  if (text == NULL)
    return;

  g_autofree char *shown = plait_message_shorten (plait_span_of_text (text), max_characters);

  g_string_append_printf (out, "%s%s\n", indent, shown);
}

static void
append_text_entry (GString *out, PlaitTraceEntry *entry, guint64 index)
{
  g_autofree char *phrase = plait_trace_entry_describe (entry);

  g_string_append_printf (out, "  %s: %s\n", entry->node, phrase);
  append_detail (out, "    ", entry->message, G_MAXSIZE);
  append_detail (out, "    ", entry->value, SHOWN_CHARACTERS);
}

static void
append_heading (GString *out, const PlaitTraceRequest *request, const PlaitTrace *trace)
{
  gulong n_sources = (gulong) plait_spool_get_n_records (trace->sources);

  if (request->forwards)
    g_string_append (out, _ ("What becomes of it:"));
  else if (trace->value == NULL)
    g_string_append (out, _ ("It lies past a program, which a trace does not start:"));
  else if (n_sources == 0)
    g_string_append (out, _ ("No source record went into it."));
  else
    g_string_append_printf (out,
                            ngettext ("It comes from %lu source record:",
                                      "It comes from %lu source records:", n_sources),
                            n_sources);
  g_string_append_c (out, '\n');
}

static gboolean
add_text (GString *out, const PlaitTraceRequest *request, const PlaitTrace *trace)
{
  g_string_append_printf (out, _ ("Record %lu of %s.%s"), (gulong) request->record, request->node,
                          request->port);
  g_string_append_c (out, '\n');
  append_detail (out, "  ", trace->value, SHOWN_CHARACTERS);
  append_heading (out, request, trace);
  if (!add_entries (out, trace->sources, append_text_entry) ||
      !add_entries (out, trace->fates, append_text_entry))
    return FALSE;

  if (trace->wires->len > 0)
    g_string_append_printf (out, "%s\n", _ ("Its path:"));
  for (guint i = 0; i < trace->wires->len; i++)
    {
      const PlaitTraceWire *step = &g_array_index (trace->wires, PlaitTraceWire, i);

      g_string_append_printf (out, "  %s.%s → %s.%s\n", step->wire->from_node,
                              step->wire->from_port, step->to->id, step->wire->input);
    }

  return TRUE;
}

static PlaitTrace *
trace_with_progress (PlaitPipeline *pipeline,
                     const PlaitTraceRequest *request,
                     PlaitRunOptions options,
                     GError **error)
{
  g_autoptr (PlaitMeter) meter = plait_meter_new (g_get_monotonic_time ());
  G_GNUC_UNUSED g_autoptr (PlaitTicker) ticker = plait_ticker_new (meter);

  options.meter = meter;
  return plait_trace_new (pipeline, request, &options, NULL, error);
}

static PlaitExit
run_trace (const PlaitLaunch *launch,
           PlaitPipeline *pipeline,
           const PlaitTraceRequest *request,
           gboolean as_json)
{
  PlaitRunOptions options = { 0 };

  /* Going forwards, it also reads what joins the record's path further on. */
  const char *last_node = request->forwards ? NULL : request->node;

  if (!plait_readiness_check_preview (pipeline, request->node, request->port, NULL) ||
      !plait_readiness_check_port (pipeline, request->node, request->port) ||
      !plait_readiness_check_redirection (pipeline, last_node) ||
      !plait_launch_read_resources (launch, &options))
    return PLAIT_EXIT_USAGE;

  g_autoptr (PlaitBudget) budget = options.budget;
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (PlaitTrace) trace = trace_with_progress (pipeline, request, options, &error);

  if (trace == NULL)
    {
      plait_console_error ("%s", error->message);
      return PLAIT_EXIT_FAILED;
    }

  gboolean is_complete = as_json ? add_json (out, request, trace) : add_text (out, request, trace);

  return is_complete ? print_piece (out) : PLAIT_EXIT_FAILED;
}

static PlaitExit
trace_main (GStrv arguments)
{
  g_auto (PlaitLaunch) launch = { .has_no_report = TRUE };
  PlaitTraceRequest request = { 0 };
  gboolean as_json = FALSE;
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;
  const GOptionEntry entries[] = {
    { "forwards", 0, 0, G_OPTION_ARG_NONE, &request.forwards,
      N_ ("Tell where the record goes instead"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for programs"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  operands = plait_launch_parse (&launch, &plait_trace_command, entries, arguments);
  if (as_json)
    plait_english_use_everywhere ();
  if (operands != NULL &&
      plait_command_read_count ("N", operands[2], 1, G_MAXUINT64, &request.record))
    pipeline = plait_overrides_load (&launch.overrides, operands[0]);
  if (pipeline == NULL)
    return PLAIT_EXIT_USAGE;

  g_autoptr (PlaitWire) port = plait_wire_parse (NULL, operands[1]);

  request.node = port->from_node;
  request.port = port->from_port;
  return run_trace (&launch, pipeline, &request, as_json);
}

const PlaitCommand plait_trace_command = {
  .name = "trace",
  .operands = N_ ("FILE NODE[.PORT] N"),
  .summary = N_ ("Tell where the Nth record of a port came from."),
  .main = trace_main,
};
