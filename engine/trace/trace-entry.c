#include "engine/trace/trace-entry.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"

static const char *const fate_names[] = {
  [PLAIT_FATE_WRITTEN] = "written", [PLAIT_FATE_UNWIRED] = "unwired",
  [PLAIT_FATE_FAILED] = "failed",   [PLAIT_FATE_DROPPED] = "dropped",
  [PLAIT_FATE_UNKNOWN] = "unknown",
};

void
plait_trace_entry_append_json (const PlaitTraceEntry *entry, GString *out)
{
  g_string_append_c (out, '{');
  plait_build_text_member (out, "node", entry->node);
  plait_build_text_member (out, "fate", fate_names[entry->fate]);
  plait_build_text_member (out, "port", entry->port);
  if (entry->record > 0)
    plait_build_count_member (out, "record", entry->record);
  plait_build_text_member (out, "file", entry->file);
  plait_build_text_member (out, "sheet", entry->sheet);
  if (entry->line > 0)
    plait_build_count_member (out, "line", entry->line);
  plait_build_text_member (out, "reason", entry->reason);
  plait_build_message_member (out, "message", entry->message);
  if (entry->value != NULL)
    plait_build_member (out, PLAIT_SPAN ("\"value\""), plait_span_of_text (entry->value));
  g_string_append_c (out, '}');
}

static guint64
read_count (PlaitSpan json, const char *name)
{
  PlaitSpan digits = plait_member_get (json, name);

  /* A comma or a brace ends the number. */
  return plait_span_is_absent (digits) ? 0 : g_ascii_strtoull (digits.data, NULL, 10);
}

static PlaitFate
read_fate (PlaitSpan json)
{
  g_autofree char *name = plait_member_dup_text (json, "fate");
  PlaitFate fate = PLAIT_FATE_NONE;

  while (g_strcmp0 (fate_names[fate], name) != 0)
    fate++;
  return fate;
}

PlaitTraceEntry *
plait_trace_entry_read (PlaitSpool *entries, guint64 index, GError **error)
{
  g_return_val_if_fail (index < plait_spool_get_n_records (entries), NULL);

  g_autoptr (PlaitBatch) batch = plait_spool_read (entries, index, error);

  if (batch == NULL)
    return NULL;

  PlaitSpan json = plait_batch_get (batch, 0);
  PlaitTraceEntry *entry = g_new (PlaitTraceEntry, 1);

  *entry = (PlaitTraceEntry){
    .fate = read_fate (json),
    .node = plait_member_dup_text (json, "node"),
    .port = plait_member_dup_text (json, "port"),
    .record = read_count (json, "record"),
    .file = plait_member_dup_text (json, "file"),
    .sheet = plait_member_dup_text (json, "sheet"),
    .line = read_count (json, "line"),
    .reason = plait_member_dup_text (json, "reason"),
    .message = plait_member_dup_text (json, "message"),
    .value = plait_span_dup (plait_member_get (json, "value")),
  };
  return entry;
}

void
plait_trace_entry_free (PlaitTraceEntry *entry)
{
  g_free (entry->node);
  g_free (entry->port);
  g_free (entry->file);
  g_free (entry->sheet);
  g_free (entry->reason);
  g_free (entry->message);
  g_free (entry->value);
  g_free (entry);
}

static char *
name_file (const PlaitTraceEntry *entry)
{
  g_autofree char *file = plait_message_shorten (plait_span_of_text (entry->file), G_MAXSIZE);
  g_autofree char *sheet = plait_message_shorten (plait_span_of_text (entry->sheet), G_MAXSIZE);

  /* Translators: a workbook, and a sheet in it. */
  return entry->sheet != NULL ? g_strdup_printf (_ ("%s, sheet “%s”"), file, sheet)
                              : g_steal_pointer (&file);
}

char *
plait_trace_entry_describe (const PlaitTraceEntry *entry)
{
  g_autofree char *file = name_file (entry);
  g_autofree char *port = plait_message_shorten (plait_span_of_text (entry->port), G_MAXSIZE);
  const char *source = entry->file != NULL ? file : _ ("Its own text");
  gulong record = (gulong) entry->record;

  switch (entry->fate)
    {
    case PLAIT_FATE_NONE:
      /* Translators: a file, a line of it, and the number of the record there. */
      return g_strdup_printf (entry->port != NULL ? _ ("%s, line %lu (failed record %lu)")
                                                  : _ ("%s, line %lu (record %lu)"),
                              source, (gulong) entry->line, record);
    case PLAIT_FATE_WRITTEN:
      if (g_str_equal (file, "-"))
        return g_strdup_printf (_ ("Goes to standard output, as record %lu"), record);
      return g_strdup_printf (_ ("Goes to %s, as record %lu"), file, record);
    case PLAIT_FATE_UNWIRED:
      return g_strdup_printf (_ ("Ends as record %lu of “%s”, which has no wire"), record, port);
    case PLAIT_FATE_FAILED:
      if (entry->port == NULL)
        return g_strdup (_ ("Fails"));
      return g_strdup_printf (_ ("Fails, and leaves as record %lu of “%s”"), record, port);
    case PLAIT_FATE_DROPPED:
      return g_strdup (_ ("Is dropped"));
    default:
      return g_strdup (_ ("The trail ends here"));
    }
}
