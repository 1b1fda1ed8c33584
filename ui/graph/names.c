#include "ui/graph/names.h"

#include <glib/gi18n.h>

#include "engine/io/input.h"
#include "engine/pipeline/load.h"

/* A larger number is more likely a year. */
#define MAX_COPY_NUMBER 999

static void
cut_extension (char *name)
{
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
}

char *
plait_name_of_file (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (plait_path_is_gzip (name) || g_str_has_suffix (name, PLAIT_PIPELINE_SUFFIX))
    cut_extension (name);
  cut_extension (name);

  return name;
}

static GHashTable *
set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

GHashTable *
plait_names_in_use (const PlaitPipeline *pipeline)
{
  GHashTable *titles = set_new ();

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    g_hash_table_add (titles,
                      g_strdup (plait_node_get_title (plait_pipeline_get_node (pipeline, i))));

  return titles;
}

char *
plait_name_make_unique (const char *stem, GHashTable *taken)
{
  char *name = g_strdup (stem);

  for (guint number = 2; g_hash_table_contains (taken, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", stem, number);
    }

  return name;
}

/* Whether it is a source, even a bypassed one. */
static gboolean
reads_data (const PlaitNode *node)
{
  return node->type != NULL && node->type->reads_cells != NULL;
}

/* NULL unless @node is a source that names its file outright. */
static char *
dup_file_name (const PlaitNode *node)
{
  g_autofree char *path = reads_data (node) ? plait_config_dup_text (&node->config, "path") : NULL;

  if (path == NULL || g_str_equal (path, "-"))
    return NULL;

  g_autofree char *name = plait_name_of_file (path);

  return strstr (name, "${") == NULL ? g_steal_pointer (&name) : NULL;
}

static char *
dup_sheet (const PlaitNode *node)
{
  return reads_data (node) ? plait_config_dup_text (&node->config, "sheet") : NULL;
}

/* Whether @name is @stem, with or without a number after it, as in "Source 2" and "orders_3". */
static gboolean
is_numbered (const char *name, const char *stem)
{
  if (stem == NULL || !g_str_has_prefix (name, stem))
    return FALSE;

  const char *rest = name + strlen (stem);

  return *rest == '\0' ||
         ((*rest == '_' || *rest == ' ') && rest[1] != '0' &&
          g_ascii_string_to_unsigned (rest + 1, 10, 2, MAX_COPY_NUMBER, NULL, NULL));
}

char *
plait_name_dup_original (const PlaitNode *node, const char *name, GHashTable *taken)
{
  const char *mark = strrchr (name, '_');
  g_autofree char *stem = mark != NULL ? g_strndup (name, (gsize) (mark - name)) : NULL;
  g_autofree char *file = dup_file_name (node);

  /* The number in "week_12" or in a file's name is no copy's. */
  if (!is_numbered (name, stem) || *stem == '\0' || g_strcmp0 (name, file) == 0 ||
      (strlen (mark) > strlen ("_9") && !g_hash_table_contains (taken, stem)))
    return g_strdup (name);

  return g_steal_pointer (&stem);
}

/* With a NULL @sheet it is the file's name alone. */
static char *
join_name (const char *file, const char *sheet)
{
  return file != NULL ? g_strjoin (" · ", file, sheet, NULL) : NULL;
}

static gboolean
has_automatic_name (const PlaitNode *node)
{
  const char *title = plait_node_get_title (node);
  g_autofree char *file = dup_file_name (node);
  g_autofree char *sheet = dup_sheet (node);
  g_autofree char *both = join_name (file, sheet);

  return is_numbered (title, file) || is_numbered (title, both) ||
         is_numbered (title, _ (node->type->label)) || is_numbered (title, node->type->label) ||
         is_numbered (title, node->type->name);
}

/* Clearing a name asks for the automatic one again. */
static gboolean
follows_file (const PlaitNode *old, const PlaitNode *node)
{
  if (old == NULL || !reads_data (old))
    return FALSE;

  return g_strcmp0 (old->label, node->label) == 0 ? has_automatic_name (old) : node->label == NULL;
}

/* A set of the names of the files that some source has taken up, left, or changed its sheet in. */
static GHashTable *
list_changed_files (const PlaitPipeline *before, const PlaitPipeline *after)
{
  GHashTable *files = set_new ();

  for (guint i = 0; i < plait_pipeline_get_n_nodes (after); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (after, i);
      const PlaitNode *old = plait_pipeline_find_node (before, node->id);

      if (old == NULL || old == node)
        continue;

      g_autofree char *file = dup_file_name (node);
      g_autofree char *old_file = dup_file_name (old);
      g_autofree char *sheet = dup_sheet (node);
      g_autofree char *old_sheet = dup_sheet (old);

      if (file == NULL || (g_strcmp0 (file, old_file) == 0 && g_strcmp0 (sheet, old_sheet) == 0 &&
                           (node->label != NULL || old->label == NULL)))
        continue;

      g_hash_table_add (files, g_steal_pointer (&file));
      if (old_file != NULL)
        g_hash_table_add (files, g_steal_pointer (&old_file));
    }

  return files;
}

static gboolean
reads_another_sheet (const PlaitPipeline *pipeline, const char *file, const char *sheet)
{
  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *other = plait_pipeline_get_node (pipeline, i);
      g_autofree char *other_file = dup_file_name (other);
      g_autofree char *other_sheet = dup_sheet (other);

      if (g_strcmp0 (file, other_file) == 0 && g_strcmp0 (sheet, other_sheet) != 0)
        return TRUE;
    }

  return FALSE;
}

/* Returns a new reference. The new name takes the old one's place in @taken. */
static PlaitNode *
with_name_of_file (const PlaitPipeline *pipeline,
                   PlaitNode *node,
                   const char *file,
                   GHashTable *taken)
{
  g_autofree char *sheet = dup_sheet (node);
  g_autofree char *stem =
      join_name (file, sheet != NULL && reads_another_sheet (pipeline, file, sheet) ? sheet : NULL);
  char *name;

  g_hash_table_remove (taken, plait_node_get_title (node));
  name = plait_name_make_unique (stem, taken);
  g_hash_table_add (taken, name);

  return plait_node_with_label (node, g_str_equal (name, node->id) ? NULL : name);
}

PlaitPipeline *
plait_names_follow_files (const PlaitPipeline *before, PlaitPipeline *after)
{
  g_autoptr (GHashTable) files = list_changed_files (before, after);

  if (g_hash_table_size (files) == 0)
    return plait_pipeline_ref (after);

  g_autoptr (GHashTable) taken = plait_names_in_use (after);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (after); i++)
    {
      PlaitNode *node = plait_pipeline_get_node (after, i);
      g_autofree char *file = dup_file_name (node);

      if (file != NULL && g_hash_table_contains (files, file) &&
          follows_file (plait_pipeline_find_node (before, node->id), node))
        g_ptr_array_add (nodes, with_name_of_file (after, node, file, taken));
      else
        g_ptr_array_add (nodes, plait_node_ref (node));
    }

  return plait_pipeline_with_nodes (after, nodes);
}
