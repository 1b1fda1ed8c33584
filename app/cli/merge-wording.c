#include "app/cli/merge-wording.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/members.h"

typedef struct
{
  const char *name;
  const char *setting;
  const char *match; /* The only one under which it stands for the setting; NULL for any. */
} Flag;

static const Flag flags[] = {
  { "--method", "method", NULL },
  { "--on", "keys_a", NULL },
  { "--on", "id_field", NULL },
  { "--on", "order_by", NULL },
  { "--on", "field", NULL },
  { "--on-b", "keys_b", NULL },
  { "--nearest", "value_a", "nearest" },
  { "--nearest-b", "value_b", "nearest" },
  { "--similar", "similar_a", "similar" },
  { "--similar-b", "similar_b", "similar" },
  { "--nest", "insertion_key", NULL },
  { "--key-rules", "key_rules", NULL },
};

typedef struct
{
  const PlaitConfig *config;
  GHashTable *flagless; /* The set of names that were met and have no flag. */
} Renaming;

static const char *const remedies[PLAIT_N_REMEDIES] = {
  [PLAIT_REMEDY_WIRE_FAIL] = N_ ("Add --failed FILE to keep what failed."),
  [PLAIT_REMEDY_WIRE_OR_LOG] = N_ ("To go on past such records, add --failed FILE."),
  [PLAIT_REMEDY_HANDLE_ERRORS] = N_ ("To go on past such records, set ‘on_error’ to ‘log’."),
  [PLAIT_REMEDY_RECORDS] =
      N_ ("Make them the rows, with --set a.records=NAME for A or --set b.records=NAME for B."),
  [PLAIT_REMEDY_KEY_FIELD] =
      N_ ("Make them the rows, with --set a.key_field=NAME for A or --set b.key_field=NAME for B."),
  [PLAIT_REMEDY_EXPLAIN] =
      N_ ("To see why rows miss, add --save FILE, then use “plait-cli explain FILE merge”."),
};

const char *
plait_merge_get_match (const char *flag)
{
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (g_str_equal (flags[i].name, flag))
      return flags[i].match;
  return NULL;
}

static gboolean
fits_match (const Flag *flag, const PlaitConfig *config)
{
  g_autofree char *match = plait_config_dup_text (config, "match");

  return flag->match == NULL || g_strcmp0 (flag->match, match) == 0;
}

const PlaitSetting *
plait_merge_find_setting (const PlaitConfig *config, const char *flag)
{
  const PlaitSetting *setting = NULL;

  for (guint i = 0; setting == NULL && i < G_N_ELEMENTS (flags); i++)
    if (g_str_equal (flags[i].name, flag) && fits_match (&flags[i], config))
      setting = plait_config_find (config, flags[i].setting);
  return setting;
}

static const char *
find_flag (const PlaitConfig *config, const char *setting)
{
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (g_strcmp0 (flags[i].setting, setting) == 0 && fits_match (&flags[i], config))
      return flags[i].name;
  return NULL;
}

/* What the user gave for the node @id; NULL for the merge itself. */
static const char *
name_node (const char *id)
{
  if (g_str_equal (id, PLAIT_MERGE_A))
    return _ ("Input A");
  if (g_str_equal (id, PLAIT_MERGE_B))
    return _ ("Input B");
  if (g_str_equal (id, PLAIT_MERGE_OUTPUT))
    return "--output";
  return g_str_equal (id, PLAIT_MERGE_FAILED) ? "--failed" : NULL;
}

static gboolean
has_stream (const PlaitNode *node)
{
  g_autofree char *path = plait_config_dup_text (&node->config, "path");

  return g_strcmp0 (path, "-") == 0;
}

static char *
describe_clash (const PlaitNode *node, const PlaitNode *rival)
{
  const char *one = name_node (node->id);
  const char *other = name_node (rival->id);
  gboolean writes = node->ports.inputs->len > 0;
  g_autofree char *path = plait_config_dup_text (&(has_stream (node) ? rival : node)->config,
                                                 "path");
  g_autofree char *file = plait_message_escape (plait_span_of_text (path));

  if (!writes)
    return g_strdup_printf (_ ("A and B cannot both come from “%s”, which can be read only once. "
                               "Put one of them in a file."),
                            file);
  if (rival->ports.inputs->len == 0)
    return has_stream (node)
               ? g_strdup_printf (
                     _ ("Standard output is redirected to “%s”, which is also an input. "
                        "Redirect it to another file."),
                     file)
               : g_strdup_printf (
                     _ ("%s would overwrite “%s”, which is also an input. Name another file, or add --set %s.replace_source=true."),
                     one, file, node->id);
  if (has_stream (node) && has_stream (rival))
    return g_strdup (_ ("The merged rows and those of --failed would mix on standard output. "
                        "Name a file for --output or --failed."));
  return g_strdup_printf (_ ("%s and %s would both write “%s”. Give each its own file."), one,
                          other, file);
}

static char *
rename_as_flag (const char *name, gpointer data)
{
  const Renaming *renaming = data;
  const char *flag = find_flag (renaming->config, name);

  if (flag == NULL && !g_str_equal (name, "path"))
    g_hash_table_add (renaming->flagless, g_strdup (name));
  return g_strdup (flag);
}

static char *
reword (const PlaitNode *node, const PlaitProblem *problem)
{
  g_autoptr (GHashTable) flagless = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *with_remedies = plait_remedies_reword (&problem->remedies, problem->message,
                                                          remedies);
  g_autofree char *with_flags = plait_message_rename (with_remedies, rename_as_flag,
                                                      &(Renaming){ &node->config, flagless });
  GString *text = g_string_new (with_flags);
  g_auto (GStrv) settings = plait_config_dup_names (&node->config);
  g_autoptr (GString) ways = g_string_new (NULL);

  for (guint i = 0; settings[i] != NULL; i++)
    if (plait_config_find (&node->config, settings[i]) != NULL &&
        g_hash_table_contains (flagless, settings[i]))
      g_string_append_printf (ways, "%s--set %s.%s=%s", ways->len > 0 ? ", " : "", node->id,
                              settings[i], _ ("VALUE"));

  if (ways->len > 0)
    g_string_append_printf (g_string_append (text, "\n  "), _ ("On the command line: %s"),
                            ways->str);
  return g_string_free (text, FALSE);
}

static char *
put_subject (const char *subject, const char *text)
{
  /* Translators: a flag or an input, then whole sentences about it. */
  return subject != NULL ? g_strdup_printf (_ ("%s: %s"), subject, text) : g_strdup (text);
}

char *
plait_merge_describe (const PlaitPipeline *pipeline, const PlaitProblem *problem)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, problem->node);
  const char *flag = node != NULL ? find_flag (&node->config, problem->setting) : NULL;
  g_autofree char *text = NULL;

  if (node == NULL)
    return g_strdup (problem->message);
  if (problem->rival != NULL)
    return describe_clash (node, plait_pipeline_find_node (pipeline, problem->rival));
  if (flag != NULL && problem->brief != NULL &&
      plait_member_exists (node->config.json, problem->setting))
    return put_subject (flag, problem->brief);

  text = reword (node, problem);
  return put_subject (name_node (node->id), text);
}
