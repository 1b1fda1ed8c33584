#include "tests/support/copying.h"

void
plait_sandbox_plan_copy (const PlaitSandbox *sandbox, const char *from, const char *to)
{
  g_auto (GStrv) sources = g_strsplit (from, " ", -1);
  g_auto (GStrv) sinks = g_strsplit (to, " ", -1);
  g_autoptr (GString) text = g_string_new ("{'plait':1,'nodes':[");
  g_autoptr (GString) wires = g_string_new (NULL);

  for (guint i = 0; sources[i] != NULL; i++)
    {
      g_string_append_printf (text, "{'id':'in%u','type':'source','config':{'path':'%s'}},", i,
                              sources[i]);
      g_string_append_printf (wires, "%s'in%u'", i > 0 ? "," : "", i);
    }
  for (guint i = 0; sinks[i] != NULL; i++)
    g_string_append_printf (
        text, "{'id':'out%u','type':'sink','inputs':{'in':[%s]},'config':{'path':'%s'}}%s", i,
        wires->str, sinks[i], sinks[i + 1] != NULL ? "," : "]}");

  plait_sandbox_write (sandbox, "p.plait.json", g_strdelimit (text->str, "'", '"'));
}

void
plait_assert_copy_fails (const PlaitSandbox *sandbox,
                         const char *from,
                         const char *to,
                         const char *part)
{
  g_autoptr (PlaitOutcome) outcome = NULL;

  plait_sandbox_plan_copy (sandbox, from, to);
  outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY, NULL);
  plait_assert_holds (outcome->errors, part);
  g_assert_cmpint (outcome->status, ==, 1);
}

char *
plait_repeat (const char *text, gsize count)
{
  GString *out = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    g_string_append (out, text);
  return g_string_free (out, FALSE);
}
