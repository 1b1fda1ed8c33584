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

PlaitJoinReport *
plait_join_add_report_section (PlaitNodeReport *report)
{
  static const PlaitReportSection section = { "join", build_members, describe_line,
                                              PLAIT_REMEDY_EXPLAIN };

  g_return_val_if_fail (report->section == NULL, NULL);

  report->section_data = g_memdup2 (&(PlaitJoinReport){ .threshold = -1 },
                                    sizeof (PlaitJoinReport));
  report->section = &section;
  return report->section_data;
}
