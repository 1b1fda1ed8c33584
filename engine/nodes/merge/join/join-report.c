#include "engine/nodes/merge/join/join-report.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/record/build.h"

void
plait_join_side_take (PlaitJoinSide *total, PlaitJoinSide *part)
{
  total->matched += part->matched;
  total->unmatched += part->unmatched;
  total->blank_keys += part->blank_keys;
  total->rows = total->matched + total->unmatched + total->blank_keys;
  *part = (PlaitJoinSide){ 0 };
}

void
plait_join_side_build_members (GString *out, const PlaitJoinSide *side)
{
  plait_build_count_member (out, "rows", side->rows);
  plait_build_count_member (out, "matched", side->matched);
  plait_build_count_member (out, "unmatched", side->unmatched);
  plait_build_count_member (out, "blank_keys", side->blank_keys);
}

char *
plait_join_side_describe (const PlaitJoinSide *side)
{
  g_autofree char *matched =
      plait_count_format (ngettext ("%s matched", "%s matched", side->matched), side->matched);
  g_autofree char *unmatched = plait_count_format (
      ngettext ("%s unmatched", "%s unmatched", side->unmatched), side->unmatched);
  g_autofree char *blank = plait_count_format (
      ngettext ("%s blank key", "%s blank keys", side->blank_keys), side->blank_keys);

  return g_strjoin (", ", matched, unmatched, side->blank_keys > 0 ? blank : NULL, NULL);
}

void
plait_similarity_append (GString *out, guint hundredths)
{
  const char digits[] = { (char) ('0' + hundredths / 100), '.', (char) ('0' + hundredths / 10 % 10),
                          (char) ('0' + hundredths % 10) };

  plait_append (out, (PlaitSpan){ digits, sizeof digits });
}

char *
plait_similarity_to_text (guint hundredths)
{
  GString *text = g_string_new (NULL);

  plait_similarity_append (text, hundredths);
  return g_string_free (text, FALSE);
}

static void
build_members (gconstpointer data, GString *out)
{
  const PlaitJoinReport *report = data;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_build_open_member (out, side == PLAIT_A ? "a" : "b", '{');
      plait_join_side_build_members (out, &report->sides[side]);
      g_string_append_c (out, '}');
    }

  if (report->threshold < 0)
    return;

  plait_build_name (out, "threshold");
  plait_similarity_append (out, (guint) report->threshold);
}

static char *
describe_line (gconstpointer data, guint line, const char **title)
{
  const PlaitJoinReport *report = data;

  if (line < PLAIT_N_SIDES)
    {
      *title = line == PLAIT_A ? "A" : "B";
      return plait_join_side_describe (&report->sides[line]);
    }

  *title = _ ("Threshold");
  return line == PLAIT_N_SIDES && report->threshold >= 0
             ? plait_similarity_to_text ((guint) report->threshold)
             : NULL;
}

static void
add_count (GString *text, const char *format, guint64 count)
{
  g_autofree char *sentence = plait_count_format (format, count);

  g_string_append (g_string_append (text, text->len > 0 ? " " : ""), sentence);
}

static char *
narrate_side (const PlaitJoinSide *side, const char *first_unmatched)
{
  GString *text = g_string_new (NULL);

  add_count (text, ngettext ("%s row found a partner.", "%s rows found a partner.", side->matched),
             side->matched);
  if (side->blank_keys > 0)
    add_count (text, ngettext ("%s has a blank key.", "%s have a blank key.", side->blank_keys),
               side->blank_keys);
  if (side->unmatched > 0)
    add_count (text, ngettext ("%s found none.", "%s found none.", side->unmatched),
               side->unmatched);
  if (first_unmatched != NULL)
    /* Translators: a sentence that says why the first such row has no partner. */
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("The reason: %s", "The first of them: %s", side->unmatched),
                            first_unmatched);
  return g_string_free (text, FALSE);
}

static char *
narrate (gconstpointer data, guint line, const char **title)
{
  const PlaitJoinReport *report = data;

  if (line >= PLAIT_N_SIDES)
    return describe_line (data, line, title);

  *title = line == PLAIT_A ? "A" : "B";
  return narrate_side (&report->sides[line], line == PLAIT_A ? report->first_unmatched : NULL);
}

static char *
remark (gconstpointer data)
{
  const PlaitJoinReport *report = data;
  guint64 count = report->sides[PLAIT_A].unmatched + report->sides[PLAIT_A].blank_keys;

  if (!report->keeps_a)
    return NULL;
  if (count == 0)
    return g_strdup (_ ("Every row of A has a partner"));
  return plait_count_format (
      ngettext ("%s row of A has no partner", "%s rows of A have no partner", count), count);
}

static void
free_report (gpointer data)
{
  g_free (((PlaitJoinReport *) data)->first_unmatched);
  g_free (data);
}

PlaitJoinReport *
plait_join_add_report_section (PlaitNodeReport *report)
{
  static const PlaitReportSection section = {
    .name = "join",
    .build_members = build_members,
    .describe = describe_line,
    .narrate = narrate,
    .remark = remark,
    .free_data = free_report,
    .failure_remedy = PLAIT_REMEDY_EXPLAIN,
  };

  g_return_val_if_fail (report->section == NULL, NULL);

  report->section_data = g_memdup2 (&(PlaitJoinReport){ .threshold = -1 },
                                    sizeof (PlaitJoinReport));
  report->section = &section;
  return report->section_data;
}
