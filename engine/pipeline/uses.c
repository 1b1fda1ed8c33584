#include "engine/pipeline/uses.h"

#include <sys/stat.h>
#include <unistd.h>

#include "engine/io/glob.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/params.h"

typedef struct
{
  const PlaitPipeline *pipeline;
  const PlaitNode *node;
  GPtrArray *uses;
} Search;

static void
use_free (gpointer data)
{
  PlaitUse *use = data;

  g_free (use->subject);
  g_free (use);
}

char *
plait_command_quote (const char *const *words)
{
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./,:+@";
  g_auto (GStrv) quoted = g_strdupv ((GStrv) words);

  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] == '\0' || words[i][strspn (words[i], plain)] != '\0')
      {
        g_free (quoted[i]);
        quoted[i] = g_shell_quote (words[i]);
      }

  return g_strjoinv (" ", quoted);
}

static char *
quote_command (const PlaitConfig *config, const char *name)
{
  g_auto (GStrv) words = plait_config_dup_texts (config, name);

  return words[0] != NULL ? plait_command_quote ((const char *const *) words) : NULL;
}

static char *
dup_subject (const Search *search, const PlaitConfig *config, const PlaitSetting *setting)
{
  g_autofree char *text = NULL;

  if (setting->kind == PLAIT_SETTING_COMMAND)
    return quote_command (config, setting->name);

  if (setting->kind == PLAIT_SETTING_INPUT_FILE || setting->kind == PLAIT_SETTING_OUTPUT_FILE)
    text = plait_config_dup_text (config, setting->name);
  if (setting->kind == PLAIT_SETTING_OUTPUT_FILE && g_strcmp0 (text, "/dev/stdout") == 0)
    return g_strdup ("-");
  return text != NULL ? plait_pipeline_resolve_path (search->pipeline, text, NULL) : NULL;
}

/* @holder is the top-level setting that @config is an item of, or NULL. */
static void
search_config (const Search *search, const PlaitConfig *config, const char *holder)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);
      PlaitUse use = { search->node, holder != NULL ? holder : setting->name, setting->kind, NULL };

      if (plait_config_find (config, setting->name) != setting)
        continue;

      if (setting->kind == PLAIT_SETTING_LIST)
        {
          g_autoptr (GArray) items = plait_config_dup_items (config, setting->name);

          for (guint j = 0; j < items->len; j++)
            search_config (search, &g_array_index (items, PlaitConfig, j), use.setting);
        }

      use.subject = dup_subject (search, config, setting);
      if (use.subject != NULL)
        g_ptr_array_add (search->uses, g_memdup2 (&use, sizeof use));
    }
}

GPtrArray *
plait_pipeline_list_uses (const PlaitPipeline *pipeline)
{
  Search search = { pipeline, NULL, g_ptr_array_new_with_free_func (use_free) };

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      search.node = plait_pipeline_get_node (pipeline, i);
      if (!search.node->bypass)
        search_config (&search, &search.node->config, NULL);
    }

  return search.uses;
}

GPtrArray *
plait_pipeline_list_outputs (const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) uses = plait_pipeline_list_uses (pipeline);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < uses->len; i++)
    {
      const PlaitUse *use = g_ptr_array_index (uses, i);

      if (use->kind == PLAIT_SETTING_OUTPUT_FILE && g_path_is_absolute (use->subject))
        g_ptr_array_add (paths, g_strdup (use->subject));
    }

  return paths;
}

GStrv
plait_use_list_files (const PlaitUse *use)
{
  char *files[] = { use->subject, NULL };

  if (use->kind == PLAIT_SETTING_COMMAND || g_str_equal (use->subject, "-"))
    files[0] = NULL;
  else if (use->kind == PLAIT_SETTING_INPUT_FILE)
    return plait_glob_list_visible (use->subject);
  return g_strdupv (files);
}

static char *
identify (const struct stat *status)
{
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status->st_dev,
                          (guint64) status->st_ino);
}

char *
plait_file_identify (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return plait_file_name_resolve (path);
  return S_ISCHR (status.st_mode) ? NULL : identify (&status);
}

char *
plait_stream_identify (int fd)
{
  struct stat status;

  return fstat (fd, &status) == 0 && S_ISREG (status.st_mode) ? identify (&status) : NULL;
}

char *
plait_pipe_identify (const char *path)
{
  struct stat status;
  int result = g_str_equal (path, "-") ? fstat (STDIN_FILENO, &status) : stat (path, &status);

  return result == 0 && S_ISFIFO (status.st_mode) ? identify (&status) : NULL;
}
