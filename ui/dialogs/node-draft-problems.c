/* A draft's problems, sorted by where its dialog shows them. */
#include "engine/inspect/first-cause.h"
#include "engine/inspect/replacement-settings.h"
#include "engine/pipeline/inner.h"
#include "ui/dialogs/node-draft-private.h"
#include "ui/document/wording.h"

void
plait_node_draft_note_blockage (PlaitNodeDraft *self)
{
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);
  gboolean was_blocked = self->is_blocked;

  self->is_blocked = plait_preview_has_only_consequences (preview, self->node->id);
  if (self->is_blocked != was_blocked)
    plait_node_draft_emit_changed (self);
}

/* Whether it lies at a setting of a list's item, as "routes.0.where" does. */
static gboolean
is_inside_item (const PlaitProblem *problem)
{
  return problem->place != NULL && strchr (problem->place, '.') != strrchr (problem->place, '.');
}

void
plait_node_draft_describe_problems (PlaitNodeDraft *self,
                                    PlaitScope scope,
                                    const PlaitSetting *setting,
                                    GString *out)
{
  g_autofree char *place = scope.list != NULL ? g_strdup_printf ("%s.%u.%s", scope.list->name,
                                                                 scope.index, setting->name)
                                              : g_strdup (setting->name);

  for (guint i = 0; i < self->problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (self->problems, i);
      gboolean is_here = g_strcmp0 (problem->place, place) == 0;

      if (!is_here && (g_strcmp0 (problem->setting, place) != 0 || is_inside_item (problem)))
        continue;
      if (self->is_blocked &&
          plait_problem_is_consequence (problem, plait_previewer_get_preview (self->previewer)))
        continue;

      g_autofree char *text = plait_node_label_message (
          plait_node_draft_get_node (self), is_here ? problem->brief : problem->message);

      if (out->len > 0)
        g_string_append_c (out, '\n');
      g_string_append (out, text);
    }
}

/* Whether it is about a setting that applies or is unknown, and so has a row to show it. */
static gboolean
has_row (const PlaitNode *node, const PlaitProblem *problem)
{
  return problem->setting != NULL &&
         (plait_config_find (&node->config, problem->setting) != NULL ||
          plait_config_find_declared (&node->config, problem->setting) == NULL);
}

/* NULL unless @node is a source whose file has been changed. */
static char *
warn_of_kept_settings (PlaitNodeDraft *self, const PlaitNode *node)
{
  const PlaitNode *before = plait_pipeline_find_node (plait_document_get_pipeline (self->document),
                                                      node->id);
  const char *file = plait_node_is_source (node)
                         ? plait_node_find_setting (node, PLAIT_SETTING_INPUT_FILE)
                         : NULL;

  if (before == NULL || file == NULL || !plait_config_is_set (&before->config, file) ||
      plait_span_equal (plait_config_get (&before->config, file),
                        plait_config_get (&node->config, file)))
    return NULL;
  return plait_source_warn_of_other_file (before, node);
}

GPtrArray *
plait_node_draft_list_notices (PlaitNodeDraft *self)
{
  const PlaitNode *node = plait_node_draft_get_node (self);
  GPtrArray *notices = g_ptr_array_new_with_free_func (g_free);
  char *warning = warn_of_kept_settings (self, node);

  if (warning != NULL)
    g_ptr_array_add (notices, warning);
  for (guint i = 0; i < self->cuts->len; i++)
    g_ptr_array_add (notices, g_strdup (g_ptr_array_index (self->cuts, i)));
  for (guint i = 0; i < self->problems->len; i++)
    {
      const PlaitProblem *problem = g_ptr_array_index (self->problems, i);

      if (!has_row (node, problem))
        g_ptr_array_add (notices, plait_node_label_message (node, problem->message));
    }

  return notices;
}
