#include "engine/pipeline/trust.h"

#include "engine/pipeline/file-names.h"
#include "engine/pipeline/uses.h"

static void
risk_free (gpointer data)
{
  PlaitRisk *risk = data;

  g_free (risk->node);
  g_free (risk->setting);
  g_free (risk->subject);
  g_free (risk);
}

static void
add_risk (GPtrArray *risks, PlaitRiskKind kind, const PlaitUse *use, const char *subject)
{
  PlaitRisk *risk = g_new (PlaitRisk, 1);

  *risk = (PlaitRisk){ kind, g_strdup (use->node->id), g_strdup (use->setting),
                       g_strdup (subject) };
  g_ptr_array_add (risks, risk);
}

static gboolean
is_in_plain_sight (const char *path, const char *folder)
{
  const char *inside = plait_file_name_inside (path, folder);

  return inside != NULL && inside[0] != '.' && strstr (inside, "/.") == NULL;
}

GPtrArray *
plait_pipeline_list_risks (const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) uses = plait_pipeline_list_uses (pipeline);
  g_autofree char *folder = plait_file_name_resolve (plait_pipeline_get_folder (pipeline));
  GPtrArray *risks = g_ptr_array_new_with_free_func (risk_free);

  for (guint i = 0; i < uses->len; i++)
    {
      const PlaitUse *use = g_ptr_array_index (uses, i);

      if (use->kind == PLAIT_SETTING_COMMAND)
        add_risk (risks, PLAIT_RISK_COMMAND, use, use->subject);
      else if (use->kind == PLAIT_SETTING_OUTPUT_FILE && !g_str_equal (use->subject, "-"))
        {
          g_autofree char *path = plait_file_name_resolve (use->subject);

          if (!is_in_plain_sight (path, folder))
            add_risk (risks, PLAIT_RISK_WRITE, use, path);
        }
    }

  return risks;
}
