#include "engine/pipeline/save.h"

#include "engine/io/file-target.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"

/* Appends the canonical form of a known member's value, or nothing to leave the member out. */
typedef void (*ValueWriter) (GString *out, const char *name, PlaitSpan value, gconstpointer data);

static guint
count_members (PlaitSpan object, const char *name)
{
  guint count = 0;

  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    count += plait_json_text_equal (iter.name, plait_span_of_text (name));
  return count;
}

/* The @known members come first, in that order. Any other, and any that is given twice, follows
 * just as it was. */
static void
write_object (GString *out,
              PlaitSpan object,
              const char *const *known,
              ValueWriter write_value,
              gconstpointer data)
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) canonical = g_string_new (NULL);

  g_string_append_c (out, '{');
  for (; *known != NULL; known++)
    {
      PlaitSpan value = plait_member_get (object, *known);

      if (plait_span_is_absent (value) || count_members (object, *known) > 1)
        continue;

      g_hash_table_add (written, (gpointer) value.data);
      write_value (g_string_truncate (canonical, 0), *known, value, data);
      if (canonical->len == 0)
        continue;
      plait_build_name (out, *known);
      plait_append (out, plait_span_of_string (canonical));
    }

  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    if (!g_hash_table_contains (written, iter.value.data))
      plait_build_member (out, iter.name, iter.value);
  g_string_append_c (out, '}');
}

static void write_config (GString *out, const PlaitConfig *config);

static void
write_items (GString *out, const PlaitConfig *config, const char *name)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, name);

  g_string_append_c (out, '[');
  for (guint i = 0; i < items->len; i++)
    {
      plait_build_comma (out);
      write_config (out, &g_array_index (items, PlaitConfig, i));
    }
  g_string_append_c (out, ']');
}

/* Writes them as a list, unless one cannot be read. */
static void
write_paths (GString *out, const PlaitConfig *config, const char *name)
{
  g_auto (GStrv) texts = plait_config_dup_texts (config, name);
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (config, name);

  if (paths->len == g_strv_length (texts))
    plait_build_texts (out, (const char *const *) texts);
  else
    plait_append (out, plait_config_get (config, name));
}

static gboolean
is_default (const PlaitSetting *setting, PlaitSpan value)
{
  return plait_setting_value_is_empty (setting, value) ||
         (setting->derive_default == NULL &&
          plait_span_equal (value, plait_span_of_text (setting->default_json)));
}

static void
write_setting (GString *out, const char *name, PlaitSpan value, gconstpointer config)
{
  const PlaitSetting *setting = plait_config_find (config, name);
  gboolean is_read = setting != NULL && plait_config_is_set (config, name);

  if (setting != NULL && is_default (setting, value))
    return;

  if (is_read && setting->kind == PLAIT_SETTING_LIST)
    write_items (out, config, name);
  else if (is_read && setting->kind == PLAIT_SETTING_PATHS)
    write_paths (out, config, name);
  else
    plait_append (out, value);
}

static void
write_config (GString *out, const PlaitConfig *config)
{
  g_auto (GStrv) names = plait_config_dup_names (config);

  write_object (out, config->json, (const char *const *) names, write_setting, config);
}

static void
write_node_member (GString *out, const char *name, PlaitSpan value, gconstpointer data)
{
  const PlaitNode *node = data;
  gboolean is_object = plait_json_kind (value) == PLAIT_KIND_OBJECT;

  if (is_object && g_str_equal (name, "config"))
    write_config (out, &node->config);
  else if (is_object && g_str_equal (name, "inputs"))
    {
      g_autofree char *inputs = plait_wires_spell (node->wires, value);

      g_string_append (out, inputs);
    }
  else
    {
      if (!g_str_equal (name, "bypass") || !plait_span_equal (value, PLAIT_SPAN ("false")))
        plait_append (out, value);
      return;
    }

  if (g_str_equal (out->str, "{}"))
    g_string_truncate (out, 0);
}

static void
write_node (GString *out, const PlaitNode *node)
{
  PlaitSpan json = plait_span_of_text (node->json);

  if (node->unconverted != NULL)
    g_string_append (out, node->unconverted);
  else if (plait_json_kind (json) != PLAIT_KIND_OBJECT)
    plait_append (out, json);
  else
    write_object (out, json, plait_node_member_names, write_node_member, node);
}

static void
write_pipeline_member (GString *out, const char *name, PlaitSpan value, gconstpointer data)
{
  static const char *const defaults[][2] = {
    { "title", "\"\"" },
    { "description", "\"\"" },
    { "params", "{}" },
    { "schemas", "{}" },
    { "capacity", G_STRINGIFY (PLAIT_DEFAULT_CAPACITY) },
    { "layout", "{}" },
    { "layout", "{\"nodes\":{}}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (g_str_equal (name, defaults[i][0]) &&
        plait_span_equal (value, plait_span_of_text (defaults[i][1])))
      return;
  plait_append (out, value);
}

/* Adds the list of nodes to the object @members. A "nodes" that was no list is there already, and
 * stays even beside it. */
static void
add_nodes (GString *members, const PlaitPipeline *pipeline)
{
  guint count = plait_pipeline_get_n_nodes (pipeline);

  if (count == 0 && plait_member_exists (plait_span_of_string (members), "nodes"))
    return;

  g_string_truncate (members, members->len - 1);
  plait_build_name (members, "nodes");
  g_string_append_c (members, '[');
  for (guint i = 0; i < count; i++)
    {
      plait_build_comma (members);
      write_node (members, plait_pipeline_get_node (pipeline, i));
    }
  g_string_append (members, "]}");
}

char *
plait_pipeline_to_text (const PlaitPipeline *pipeline, PlaitSaveMode mode)
{
  g_autoptr (GString) members = g_string_new (pipeline->members->json);
  g_autoptr (GString) compact = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  if (mode == PLAIT_SAVE_WITHOUT_LAYOUT)
    plait_member_set (members, "layout", PLAIT_ABSENT);
  if (!plait_member_exists (plait_span_of_string (members), "plait"))
    plait_member_set (members, "plait", PLAIT_SPAN (G_STRINGIFY (PLAIT_FORMAT_VERSION)));
  add_nodes (members, pipeline);

  write_object (compact, plait_span_of_string (members), plait_pipeline_member_names,
                write_pipeline_member, NULL);
  plait_build_pretty (text, plait_span_of_string (compact), 0);
  g_string_append_c (text, '\n');
  return g_string_free (text, FALSE);
}

char *
plait_pipeline_to_text_for_file (const PlaitPipeline *pipeline,
                                 const char *path,
                                 PlaitSaveMode mode)
{
  g_autofree char *folder = plait_file_name_dup_folder (path);
  g_autoptr (PlaitPipeline) moved = plait_pipeline_with_folder (pipeline, folder);

  return plait_pipeline_to_text (moved, mode);
}

gboolean
plait_pipeline_save_file (const PlaitPipeline *pipeline,
                          const char *path,
                          PlaitSaveMode mode,
                          GError **error)
{
  g_autofree char *text = plait_pipeline_to_text_for_file (pipeline, path, mode);

  return plait_file_target_write_whole (path, plait_span_of_text (text), NULL, error);
}
