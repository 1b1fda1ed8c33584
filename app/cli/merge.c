/* plait-cli merge A B: builds and runs a pipeline of the nodes a, b, merge, output and failed. */

#include <glib/gi18n.h>
#include <sys/stat.h>

#include "app/cli/console.h"
#include "app/cli/key-hint.h"
#include "app/cli/launch.h"
#include "app/cli/merge-wording.h"
#include "app/cli/readiness.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/params.h"
#include "engine/record/build.h"

/* Each holds a value for every time that it is given, or is NULL. */
typedef struct
{
  GStrv on;
  GStrv on_b;
  GStrv nearest;
  GStrv nearest_b;
  GStrv similar;
  GStrv similar_b;
  GStrv method;
  GStrv nest;
  GStrv key_rules;
  GStrv output;
  GStrv failed;
  GStrv save;
} Flags;

static void
flags_clear (Flags *flags)
{
  g_strfreev (flags->on);
  g_strfreev (flags->on_b);
  g_strfreev (flags->nearest);
  g_strfreev (flags->nearest_b);
  g_strfreev (flags->similar);
  g_strfreev (flags->similar_b);
  g_strfreev (flags->method);
  g_strfreev (flags->nest);
  g_strfreev (flags->key_rules);
  g_strfreev (flags->output);
  g_strfreev (flags->failed);
  g_strfreev (flags->save);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, flags_clear)

static PlaitNode *
new_node (const char *type, const char *id)
{
  return plait_node_new (plait_node_type_find (plait_node_types (), type), id);
}

/* Replaces the reference at @pipeline. */
static void
add_node (PlaitPipeline **pipeline, PlaitNode *node)
{
  g_autoptr (PlaitPipeline) before = *pipeline;

  *pipeline = plait_pipeline_with_node (before, node);
}

/* With a @port of the merge it adds a sink, and otherwise a source. */
static gboolean
add_file (PlaitPipeline **pipeline, const char *id, const char *path, const char *port)
{
  g_autoptr (PlaitNode) blank = new_node (port != NULL ? "sink" : "source", id);
  g_autofree char *escaped = plait_path_escape_params (path);
  g_autoptr (PlaitNode) node = NULL;

  if (!plait_command_check_text (path))
    return FALSE;
  if (*path == '\0')
    {
      plait_console_error (
          _ ("A file’s name is empty. Give a name, or “-” for standard input or output."));
      return FALSE;
    }

  node = plait_node_with_text_setting (blank, "path", escaped);
  if (port != NULL)
    plait_node_replace (&node, plait_node_with_wire (node, "in", PLAIT_MERGE_NODE, port));
  add_node (pipeline, node);
  return TRUE;
}

static char *
spell_value (const PlaitSetting *setting, const char *value)
{
  g_auto (GStrv) names = NULL;
  GString *list;

  if (setting->kind != PLAIT_SETTING_CHOICES)
    return plait_build_quote (value);

  names = plait_path_split_list (value);
  list = g_string_new (NULL);
  plait_build_texts (list, (const char *const *) names);
  return g_string_free (list, FALSE);
}

/* The @values of a list add up. */
static gboolean
apply_flag (PlaitNode **merge, const char *flag, GStrv values)
{
  const PlaitSetting *setting = plait_merge_find_setting (&(*merge)->config, flag);
  g_autofree char *method = plait_config_dup_text (&(*merge)->config, "method");
  g_autofree char *value = values != NULL ? g_strjoinv (",", values) : NULL;

  if (value == NULL)
    return TRUE;
  if (!plait_command_check_text (value))
    return FALSE;

  if (setting == NULL)
    {
      plait_console_error (
          _ ("The method “%s” has no use for %s. Leave that out, or choose another "
             "method."),
          method, flag);
      return FALSE;
    }

  if (setting->kind != PLAIT_SETTING_PATHS && setting->kind != PLAIT_SETTING_CHOICES &&
      !plait_command_check_once (flag, values))
    return FALSE;

  g_autofree char *json = spell_value (setting, value);

  plait_node_replace (merge,
                      plait_node_with_setting (*merge, setting->name, plait_span_of_text (json)));
  return TRUE;
}

static gboolean
takes_two_inputs (const PlaitNode *merge)
{
  g_autofree char *method = plait_config_dup_text (&merge->config, "method");

  if (plait_ports_find (merge->ports.inputs, "b") >= 0)
    return TRUE;

  plait_console_error (_ ("The method “%s” takes one input, not two. "
                          "Choose another --method, or use it in a pipeline."),
                       method);
  return FALSE;
}

/* @flag chooses a match and names A's fields for it, and @flag_b names B's. */
static gboolean
apply_match (PlaitNode **merge, const char *flag, GStrv in_a, const char *flag_b, GStrv in_b)
{
  if (in_a == NULL && in_b != NULL)
    {
      plait_console_error (_ ("%s names only B’s side. Name A’s with %s."), flag_b, flag);
      return FALSE;
    }

  if (in_a != NULL)
    plait_node_replace (
        merge, plait_node_with_text_setting (*merge, "match", plait_merge_get_match (flag)));
  return apply_flag (merge, flag, in_a) && apply_flag (merge, flag_b, in_b);
}

static gboolean
has_one_match (const Flags *flags)
{
  if ((flags->nearest == NULL && flags->nearest_b == NULL) ||
      (flags->similar == NULL && flags->similar_b == NULL))
    return TRUE;

  plait_console_error (_ ("A join matches by --nearest or by --similar, not by both. Leave one of "
                          "them out. Fields that must be equal go in --on."));
  return FALSE;
}

static gboolean
add_merge (PlaitPipeline **pipeline, const Flags *flags)
{
  g_autoptr (PlaitNode) merge = new_node ("merge", PLAIT_MERGE_NODE);

  if (!apply_flag (&merge, "--method", flags->method) || !takes_two_inputs (merge) ||
      !has_one_match (flags) ||
      !apply_match (&merge, "--nearest", flags->nearest, "--nearest-b", flags->nearest_b) ||
      !apply_match (&merge, "--similar", flags->similar, "--similar-b", flags->similar_b) ||
      !apply_flag (&merge, "--on", flags->on) || !apply_flag (&merge, "--on-b", flags->on_b) ||
      !apply_flag (&merge, "--nest", flags->nest) ||
      !apply_flag (&merge, "--key-rules", flags->key_rules))
    return FALSE;

  plait_node_replace (&merge, plait_node_with_wire (merge, "a", PLAIT_MERGE_A, "success"));
  plait_node_replace (&merge, plait_node_with_wire (merge, "b", PLAIT_MERGE_B, "success"));
  add_node (pipeline, merge);
  return TRUE;
}

static PlaitPipeline *
build_pipeline (const Flags *flags, GStrv files, const PlaitOverrides *overrides)
{
  g_autofree char *folder = g_get_current_dir ();
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_new (plait_node_types (), folder);

  if (!plait_command_check_once ("--output", flags->output) ||
      !plait_command_check_once ("--failed", flags->failed))
    return NULL;

  if (add_file (&pipeline, PLAIT_MERGE_A, files[0], NULL) &&
      add_file (&pipeline, PLAIT_MERGE_B, files[1], NULL) && add_merge (&pipeline, flags) &&
      add_file (&pipeline, PLAIT_MERGE_OUTPUT, flags->output != NULL ? flags->output[0] : "-",
                "success") &&
      (flags->failed == NULL || add_file (&pipeline, PLAIT_MERGE_FAILED, flags->failed[0], "fail")))
    return plait_overrides_apply (overrides, pipeline);
  return NULL;
}

static gboolean
keeps_match (const PlaitPipeline *pipeline, const char *flag, GStrv values)
{
  const PlaitConfig *config = &plait_pipeline_find_node (pipeline, PLAIT_MERGE_NODE)->config;

  if (values == NULL || plait_merge_find_setting (config, flag) != NULL)
    return TRUE;

  plait_console_error (
      _ ("%s cannot go with that --set of “match” or “method”. Leave one of them out."), flag);
  return FALSE;
}

/* The check would find a missing key too, but would name the setting and not the flag. */
static gboolean
has_needed_keys (PlaitPipeline *pipeline, const Flags *flags)
{
  const PlaitConfig *config = &plait_pipeline_find_node (pipeline, PLAIT_MERGE_NODE)->config;
  const PlaitSetting *keys = plait_config_find (config, "keys_a");

  if (keys == NULL || plait_config_is_set (config, "keys_a"))
    return TRUE;

  if (keys->flags & PLAIT_SETTING_REQUIRED)
    {
      plait_console_error (
          _ ("A join needs the fields to match on. Give them with --on, as in “--on id”."));
      plait_key_hint_say (pipeline, PLAIT_MERGE_NODE);
      return FALSE;
    }

  if (flags->key_rules == NULL)
    return TRUE;

  plait_console_error (
      _ ("--key-rules applies only to the fields of --on. Add --on, or leave the rules out."));
  return FALSE;
}

static gboolean
can_route_failures (const PlaitPipeline *pipeline, const Flags *flags)
{
  const PlaitNode *merge = plait_pipeline_find_node (pipeline, PLAIT_MERGE_NODE);

  if (flags->failed == NULL || plait_ports_find (merge->ports.outputs, "fail") >= 0)
    return TRUE;

  plait_console_error (_ (
      "--failed cannot go with a --set of “on_error” or “split_failures”. Leave one of them out."));
  return FALSE;
}

/* --save is easily taken for --output, and then names a file of data. */
static gboolean
can_save (const PlaitPipeline *pipeline, GStrv paths)
{
  struct stat status;

  if (paths == NULL)
    return TRUE;
  if (!plait_command_check_once ("--save", paths) ||
      !plait_readiness_check_extra_file (pipeline, "--save", paths[0], NULL))
    return FALSE;
  if (stat (paths[0], &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0 ||
      plait_is_pipeline_file (paths[0]))
    return TRUE;

  plait_console_error (_ ("--save would replace “%s”, which is not a pipeline. "
                          "Name a “.plait.json” file, or use --output to write the merged rows."),
                       paths[0]);
  return FALSE;
}

static PlaitExit
merge_main (GStrv arguments)
{
  g_auto (Flags) flags = { 0 };
  g_auto (PlaitLaunch) launch = { 0 };
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;
  const GOptionEntry entries[] = {
    { "on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.on,
      N_ ("The fields to match on, separated by commas"), N_ ("KEYS") },
    { "on-b", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.on_b,
      N_ ("The same fields in B, if they have other names"), N_ ("KEYS") },
    { "nearest", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.nearest,
      N_ ("Match B’s nearest date or number at or before this field’s"), N_ ("FIELD") },
    { "nearest-b", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.nearest_b,
      N_ ("That field in B, if it has another name"), N_ ("FIELD") },
    { "similar", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.similar,
      N_ ("Match B’s text that is most similar to these fields’"), N_ ("FIELDS") },
    { "similar-b", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.similar_b,
      N_ ("The fields that hold B’s text, if they are others"), N_ ("FIELDS") },
    { "method", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.method,
      N_ ("inner_join (default), left_join, outer_join, union …"), N_ ("METHOD") },
    { "nest", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.nest,
      N_ ("Put B’s row under this name, in place of merging flat"), N_ ("NAME") },
    { "key-rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.key_rules,
      N_ ("How keys compare, as trim,ignore_case"), N_ ("RULES") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.output,
      N_ ("Write to this file (default: JSON Lines on standard output)"), N_ ("FILE") },
    { "failed", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.failed,
      N_ ("Write the rows that found no partner to this file"), N_ ("FILE") },
    { "save", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.save,
      N_ ("Also save the merge as a pipeline file"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  operands = plait_launch_parse (&launch, &plait_merge_command, entries, arguments);
  if (operands != NULL)
    pipeline = build_pipeline (&flags, operands, &launch.overrides);
  if (pipeline == NULL || !keeps_match (pipeline, "--nearest", flags.nearest) ||
      !keeps_match (pipeline, "--similar", flags.similar) || !has_needed_keys (pipeline, &flags) ||
      !can_route_failures (pipeline, &flags) || !can_save (pipeline, flags.save))
    return PLAIT_EXIT_USAGE;

  launch.overrides.is_from_flags = TRUE;
  launch.saved = flags.save != NULL ? flags.save[0] : NULL;
  return plait_launch_run (&launch, pipeline, launch.saved);
}

const PlaitCommand plait_merge_command = {
  .name = "merge",
  .operands = N_ ("A B"),
  .summary = N_ ("Merge two files, without a pipeline file."),
  .main = merge_main,
};
