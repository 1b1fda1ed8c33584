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

static void
build_sides (gconstpointer data, GString *out)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_build_open_member (out, side == PLAIT_A ? "a" : "b", '{');
      plait_join_side_build_members (out, (const PlaitJoinSide *) data + side);
      g_string_append_c (out, '}');
    }
}

static char *
describe_side (gconstpointer data, guint side, const char **title)
{
  *title = side == PLAIT_A ? "A" : "B";
  return side < PLAIT_N_SIDES ? plait_join_side_describe ((const PlaitJoinSide *) data + side)
                              : NULL;
}

PlaitJoinSide *
plait_join_add_report_section (PlaitNodeReport *report)
{
  static const PlaitReportSection section = { "join", build_sides, describe_side,
                                              PLAIT_REMEDY_EXPLAIN };

  g_return_val_if_fail (report->section == NULL, NULL);

  report->section_data = g_new0 (PlaitJoinSide, PLAIT_N_SIDES);
  report->section = &section;
  return report->section_data;
}
