#include "app/cli/overrides.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/merge-wording.h"
#include "config.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/unknown-name.h"
#include "engine/record/date.h"
#include "engine/record/scan.h"

/* Returns a new reference to the changed pipeline, or NULL and in @fault why not. */
typedef PlaitPipeline *(*Change) (PlaitPipeline *pipeline,
                                  const char *name,
                                  const char *value,
                                  char **fault);

void
plait_overrides_add_flags (PlaitOverrides *overrides, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "param", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overrides->params,
      N_ ("Give one of the pipeline’s parameters a value"), N_ ("NAME=VALUE") },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overrides->settings,
      N_ ("Change a setting: text for a text setting, else JSON"), N_ ("NODE.SETTING=VALUE") },
    { "now", 0, 0, G_OPTION_ARG_FILENAME, &overrides->now,
      N_ ("The date that today() gives (default: by the clock)"), N_ ("DATE") },
    { "trust", 0, 0, G_OPTION_ARG_NONE, &overrides->trust,
      N_ ("Let the pipeline start programs and write outside its folder"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plait_overrides_clear (PlaitOverrides *overrides)
{
  g_clear_pointer (&overrides->params, g_strfreev);
  g_clear_pointer (&overrides->settings, g_strfreev);
  g_clear_pointer (&overrides->now, g_free);
}

guint32
plait_overrides_get_today (const PlaitOverrides *overrides)
{
  PlaitDate date;

  if (overrides->now == NULL || plait_date_read (overrides->now, &date) != PLAIT_DATE_READ)
    return 0;
  return (guint32) plait_date_get_day_number (&date);
}

static gboolean
check_now (const PlaitOverrides *overrides)
{
  if (overrides->now == NULL || plait_overrides_get_today (overrides) > 0)
    return TRUE;

  if (plait_command_check_text (overrides->now))
    plait_console_error (_ ("--now takes a date such as 2026-04-03, not “%s”."), overrides->now);
  return FALSE;
}

static PlaitPipeline *
change_param (PlaitPipeline *pipeline, const char *name, const char *value, char **fault)
{
  g_auto (GStrv) names = plait_members_dup_names (plait_pipeline_get_member (pipeline, "params"));

  if (g_strv_contains ((const char *const *) names, name))
    return plait_pipeline_with_param (pipeline, name, value);

  *fault = plait_describe_unknown_name (PLAIT_NAME_OF_PARAM, name, names);
  return NULL;
}

static char *
spell_file (const char *name)
{
  gboolean is_file = *name != '\0' && !g_str_equal (name, "-");
  g_autofree char *path = is_file ? plait_file_name_make_absolute (name) : g_strdup (name);
  g_autofree char *escaped = plait_path_escape_params (path);

  return plait_build_quote (escaped);
}

/* Returns the JSON that @value stands for, or NULL. */
static char *
spell_value (const PlaitSetting *setting, const char *value)
{
  g_autofree char *json = plait_scan_document (plait_span_of_text (value), NULL);
  gboolean is_list = plait_json_kind (plait_span_of_text (json)) == PLAIT_KIND_ARRAY;

  if (plait_setting_names_resource (setting, PLAIT_RESOURCE_FILE))
    return spell_file (value);
  if (plait_setting_takes_text (setting) && !(setting->kind == PLAIT_SETTING_PATHS && is_list))
    return plait_build_quote (value);
  return g_steal_pointer (&json);
}

static PlaitNode *
change_node (const PlaitNode *node, const char *name, const char *value, char **fault)
{
  const PlaitSetting *setting = plait_config_find_declared (&node->config, name);
  g_autofree char *json = setting != NULL ? spell_value (setting, value) : NULL;

  if (setting == NULL)
    {
      g_auto (GStrv) names = plait_config_dup_names (&node->config);

      *fault = plait_describe_unknown_name (PLAIT_NAME_OF_SETTING, name, names);
      return NULL;
    }

  if (json == NULL)
    {
      g_autofree char *wanted = plait_setting_describe_values (setting);

      *fault = g_strdup_printf (_ ("The value is not JSON. “%s” takes %s."), name, wanted);
      return NULL;
    }

  return plait_node_with_setting (node, name, plait_span_of_text (json));
}

/* Whether the NODE of NODE.SETTING is in a sub-pipeline. */
static gboolean
is_within (const char *name)
{
  return memchr (name, PLAIT_ID_SEPARATOR, strcspn (name, ".")) != NULL;
}

static PlaitPipeline *
change_setting (const PlaitPipeline *pipeline, const char *name, const char *value, char **fault)
{
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);
  g_autoptr (PlaitNode) node = NULL;

  if (g_strv_length (parts) < 2)
    *fault = g_strdup (_ ("Write it as NODE.SETTING=VALUE."));
  else
    *fault = plait_pipeline_check_output (pipeline, parts[0], NULL);
  if (*fault != NULL)
    return NULL;

  const PlaitNode *old = plait_pipeline_find_within (pipeline, parts[0]);

  if (is_within (name) && plait_node_get_nesting (old) == PLAIT_NESTING_HOLDER)
    *fault = g_strdup (_ (
        "A sub-pipeline within another is set in its own file. Change it there, or give that file a parameter."));
  else
    node = change_node (old, parts[1], value, fault);
  return node != NULL ? plait_pipeline_with_node_within (pipeline, parts[0], node) : NULL;
}

static PlaitPipeline *
change_outer_setting (PlaitPipeline *pipeline, const char *name, const char *value, char **fault)
{
  return is_within (name) ? plait_pipeline_ref (pipeline)
                          : change_setting (pipeline, name, value, fault);
}

static PlaitPipeline *
change_inner_setting (PlaitPipeline *pipeline, const char *name, const char *value, char **fault)
{
  return is_within (name) ? change_setting (pipeline, name, value, fault)
                          : plait_pipeline_ref (pipeline);
}

static PlaitPipeline *
apply_all (PlaitPipeline *pipeline, const char *flag, GStrv assignments, Change change)
{
  PlaitPipeline *changed = plait_pipeline_ref (pipeline);

  for (guint i = 0; changed != NULL && assignments != NULL && assignments[i] != NULL; i++)
    {
      g_autoptr (PlaitPipeline) before = g_steal_pointer (&changed);
      g_auto (GStrv) parts = g_strsplit (assignments[i], "=", 2);
      g_autofree char *fault = NULL;

      if (!plait_command_check_text (assignments[i]))
        break;

      if (g_strv_length (parts) < 2)
        fault = g_strdup (_ ("It needs “=” and a value."));
      else
        changed = change (before, parts[0], parts[1], &fault);
      if (fault != NULL)
        plait_console_error ("%s %s: %s", flag, assignments[i], fault);
    }

  return changed;
}

static void
warn_of_unused_settings (const PlaitOverrides *overrides, const PlaitPipeline *pipeline)
{
  for (guint i = 0; overrides->settings != NULL && overrides->settings[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit_set (overrides->settings[i], ".=", 3);
      const PlaitNode *node = plait_pipeline_find_within (pipeline, parts[0]);

      if (plait_config_find (&node->config, parts[1]) == NULL)
        plait_console_warn (_ ("--set %s.%s does nothing, because the node’s other settings leave "
                               "it unused. “plait-cli nodes %s” says when it applies."),
                            parts[0], parts[1], node->type_name);
    }
}

PlaitPipeline *
plait_overrides_apply (const PlaitOverrides *overrides, PlaitPipeline *pipeline)
{
  if (!check_now (overrides))
    return NULL;

  g_autoptr (PlaitPipeline) with_params = apply_all (pipeline, "--param", overrides->params,
                                                     change_param);
  g_autoptr (PlaitPipeline) outer = with_params != NULL
                                        ? apply_all (with_params, "--set", overrides->settings,
                                                     change_outer_setting)
                                        : NULL;

  if (outer == NULL)
    return NULL;

  /* Those may have chosen the files that the rest are in. */
  g_autoptr (PlaitPipeline) linked = plait_pipeline_link (outer);
  PlaitPipeline *changed = apply_all (linked, "--set", overrides->settings, change_inner_setting);

  if (changed != NULL)
    warn_of_unused_settings (overrides, changed);
  return changed;
}

PlaitPipeline *
plait_overrides_load (const PlaitOverrides *overrides, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_load_file (plait_node_types (), path, &error);

  if (pipeline != NULL)
    return plait_overrides_apply (overrides, pipeline);

  plait_console_error ("%s", error->message);
  return NULL;
}

char *
plait_overrides_describe (const PlaitOverrides *overrides,
                          const PlaitPipeline *pipeline,
                          const PlaitProblem *problem)
{
  return overrides->is_from_flags ? plait_merge_describe (pipeline, problem)
                                  : plait_problem_describe (problem);
}

static gboolean
any_starts_with (GStrv assignments, const char *start)
{
  for (guint i = 0; assignments != NULL && assignments[i] != NULL; i++)
    if (g_str_has_prefix (assignments[i], start))
      return TRUE;
  return FALSE;
}

/* Whether the setting is just "${name}", and --param made that an absolute path. A sub-pipeline's
 * names are its own, so there it must be that very path. */
static gboolean
is_given_by_param (const PlaitOverrides *overrides,
                   const PlaitPipeline *pipeline,
                   const PlaitResource *risk)
{
  g_autofree char *text = plait_config_dup_text (&risk->node->config, risk->setting);

  for (guint i = 0; overrides->params != NULL && overrides->params[i] != NULL; i++)
    {
      g_autofree char *name = g_strndup (overrides->params[i], strcspn (overrides->params[i], "="));
      g_autofree char *reference = g_strdup_printf ("${%s}", name);
      g_autofree char *value = plait_pipeline_dup_param (pipeline, name);

      gboolean is_named = risk->node->home != NULL ? g_str_equal (risk->address, value)
                                                   : g_strcmp0 (text, reference) == 0;

      if (is_named && g_path_is_absolute (value))
        return TRUE;
    }

  return FALSE;
}

gboolean
plait_overrides_allow (const PlaitOverrides *overrides,
                       const PlaitPipeline *pipeline,
                       const PlaitResource *risk)
{
  g_autofree char *assignment = g_strdup_printf ("%s.%s=", risk->node->id, risk->setting);

  if (overrides->trust)
    return TRUE;
  if (!(risk->type->flags & PLAIT_RESOURCE_FILE))
    return FALSE;
  return overrides->is_from_flags || any_starts_with (overrides->settings, assignment) ||
         is_given_by_param (overrides, pipeline, risk);
}
