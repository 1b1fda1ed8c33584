#include "ui/graph/run-plan.h"

#include <glib/gi18n.h>

#include "engine/pipeline/inner.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/params.h"
#include "ui/graph/replace-file.h"

/* The absolute path that the node @id reads, for the caller to free; NULL unless it is a source of
 * a file. */
static char *
dup_path (const PlaitPipeline *pipeline, const char *id)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);
  const char *setting = plait_node_is_source (node)
                            ? plait_node_find_setting (node, PLAIT_SETTING_INPUT_FILE)
                            : NULL;
  g_autofree char *text = setting != NULL ? plait_config_dup_text (&node->config, setting) : NULL;
  g_autofree char *path = text != NULL ? plait_pipeline_resolve_path (pipeline, text, NULL) : NULL;

  return path != NULL && g_path_is_absolute (path) ? g_steal_pointer (&path) : NULL;
}

/* A parameter may change a file too. */
static void
list_unfitted (PlaitRunPlan *self, const GPtrArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    {
      g_autofree char *old = dup_path (self->own, ids->pdata[i]);
      g_autofree char *new = dup_path (self->pipeline, ids->pdata[i]);

      if (new != NULL && g_strcmp0 (old, new) != 0)
        g_ptr_array_add (self->unfitted, g_strdup (ids->pdata[i]));
    }
}

PlaitRunPlan *
plait_run_plan_new (PlaitPipeline *own, const GPtrArray *values)
{
  PlaitRunPlan *self = g_new (PlaitRunPlan, 1);

  *self = (PlaitRunPlan){ plait_pipeline_with_run_values (own, values),
                          g_ptr_array_new_with_free_func (g_free), plait_pipeline_ref (own),
                          g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < values->len; i++)
    {
      const PlaitRunValue *value = values->pdata[i];

      if (value->given != NULL)
        g_ptr_array_add (self->lines, g_strdup_printf (_ ("%s: “%s”, for this run only"),
                                                       value->title, value->given));
      if (value->kind == PLAIT_RUN_VALUE_INPUT)
        list_unfitted (self, value->nodes);
    }

  return self;
}

void
plait_run_plan_free (PlaitRunPlan *self)
{
  plait_pipeline_unref (self->pipeline);
  plait_pipeline_unref (self->own);
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->unfitted);
  g_free (self);
}

/* Returns a new reference to the plan's pipeline, linked, with @source in it. */
static PlaitPipeline *
with_source (const PlaitRunPlan *self, PlaitNode *source)
{
  g_autoptr (PlaitPipeline) changed = plait_pipeline_with_node (self->pipeline, source);

  return plait_pipeline_link (changed);
}

PlaitPipeline *
plait_run_plan_ref_next (const PlaitRunPlan *self, char **id, char **path)
{
  if (self->unfitted->len == 0)
    return NULL;

  *id = g_strdup (self->unfitted->pdata[0]);
  *path = dup_path (self->pipeline, *id);

  const PlaitNode *source = plait_pipeline_find_node (self->pipeline, *id);
  g_autofree char *old = dup_path (self->own, *id);
  g_autofree char *spelled = plait_pipeline_spell_path (self->pipeline, old != NULL ? old : *path);
  g_autoptr (PlaitNode) before = plait_node_with_text_setting (
      source, plait_node_find_setting (source, PLAIT_SETTING_INPUT_FILE), spelled);

  return with_source (self, before);
}

static void
add_lines (PlaitRunPlan *self, const PlaitReplacement *replacement)
{
  const char *title =
      plait_node_get_title (plait_pipeline_find_node (self->own, replacement->before->id));
  g_auto (GStrv) changed = plait_replacement_dup_changed_settings (replacement);
  g_autofree char *list = g_strjoinv (", ", changed);

  if (changed[0] != NULL)
    /* Translators: a source, and a list of settings. */
    g_ptr_array_add (self->lines,
                     g_strdup_printf (_ ("%s: changed to suit its file: %s"), title, list));

  for (guint i = 0; i < replacement->missing->len; i++)
    {
      const PlaitMissingColumn *column = replacement->missing->pdata[i];
      const char *name = plait_replacement_get_new_name (replacement, column);

      if (column->is_used)
        g_ptr_array_add (self->lines,
                         name != NULL ? g_strdup_printf (_ ("%s: the column “%s” is read as “%s”"),
                                                         title, name, column->name)
                                      : g_strdup_printf (_ ("%s: the column “%s” is missing"),
                                                         title, column->name));
    }
}

void
plait_run_plan_fit (PlaitRunPlan *self, const PlaitReplacement *replacement)
{
  g_return_if_fail (self->unfitted->len > 0 &&
                    g_str_equal (self->unfitted->pdata[0], replacement->before->id));

  g_autoptr (PlaitPipeline) before = with_source (self, replacement->before);
  g_autoptr (PlaitChange) change = plait_change_new (before);

  plait_edit_replace_file (change, replacement);

  g_autoptr (PlaitPipeline) after = plait_change_finish (change);

  plait_pipeline_unref (self->pipeline);
  self->pipeline = plait_pipeline_link (after);
  add_lines (self, replacement);
  g_ptr_array_remove_index (self->unfitted, 0);
}
