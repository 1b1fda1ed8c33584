#include "engine/inspect/replacement-settings.h"

#include <glib/gi18n.h>

#include "engine/formats/format.h"
#include "engine/inspect/replacement-rows.h"
#include "engine/inspect/replacement-spelling.h"
#include "engine/inspect/source-columns.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"

#define MAX_TRIED_SHEETS 20

/* These say where the table is in one file, or how that file is written. */
static const char *const file_settings[] = { "encoding",   "separator",   "escape",
                                             "sheet",      "range",       "records",
                                             "header_row", "header_rows", NULL };

typedef struct
{
  const PlaitReadingContext *context;
  GHashTable *wanted;
  PlaitNode *node;             /* The best so far. */
  PlaitColumnSamples *columns; /* Its own, or NULL. */
} Trial;

static void
drop (PlaitNode **node, const char *name)
{
  plait_node_replace (node, plait_node_with_setting (*node, name, PLAIT_ABSENT));
}

/* The next file may be longer, and its last rows would be left out without a word. */
static void
open_end (PlaitNode **node)
{
  g_autoptr (GRegex) last_row = g_regex_new ("(:\\$?[A-Za-z]{1,3})\\$?[0-9]+$", 0, 0, NULL);
  g_autofree char *range = plait_config_dup_text (&(*node)->config, "range");
  g_autofree char *open = range != NULL ? g_regex_replace (last_row, range, -1, 0, "\\1", 0, NULL)
                                        : NULL;

  drop (node, "last_row");
  if (open != NULL)
    plait_node_replace (node, plait_node_with_text_setting (*node, "range", open));
}

static PlaitNode *
point_at (const PlaitPipeline *pipeline, const PlaitNode *source, const char *path)
{
  const char *setting = plait_node_find_setting (source, PLAIT_SETTING_INPUT_FILE);
  g_autofree char *old = plait_config_dup_text (&source->config, setting);
  g_autofree char *spelled = plait_pipeline_spell_path (pipeline, path);
  const PlaitFormat *format = plait_format_find_for_path (path);
  PlaitNode *node = plait_node_with_text_setting (source, setting, spelled);

  drop (&node, "text");
  open_end (&node);

  /* A format that was set against the extension holds for the next file that has it. */
  if (format == NULL)
    plait_node_replace (&node, plait_node_with_setting (
                                   node, "format", plait_config_get (&source->config, "format")));
  else if (old == NULL || format != plait_format_find_for_path (old))
    drop (&node, "format");
  return node;
}

/* An unreadable file is worse than one that has no wanted column. */
static int
rate (const Trial *trial, const PlaitColumnSamples *columns)
{
  int count = 0;

  for (guint i = 0; columns != NULL && i < columns->list->len; i++)
    {
      g_autofree char *key = g_utf8_casefold (((PlaitColumnSample *) columns->list->pdata[i])->name,
                                              -1);

      count += g_hash_table_contains (trial->wanted, key);
    }

  return columns != NULL ? count : -1;
}

/* Keeps @node, and takes over its @columns. */
static void
adopt (Trial *trial, PlaitNode *node, PlaitColumnSamples *columns)
{
  plait_node_replace (&trial->node, plait_node_ref (node));
  g_clear_pointer (&trial->columns, plait_column_samples_free);
  trial->columns = columns;
}

/* Drops the first @count of @names for good, if the file then reads better. */
static void
try_without (Trial *trial, const char *const *names, guint count)
{
  g_autoptr (PlaitNode) node = plait_node_ref (trial->node);
  g_autoptr (PlaitColumnSamples) columns = NULL;
  gboolean had_encoding = plait_config_is_set (&node->config, "encoding");

  for (guint i = 0; i < count; i++)
    if (plait_config_is_set (&node->config, names[i]))
      drop (&node, names[i]);
  if (node == trial->node)
    return;

  columns = plait_column_samples_new (trial->context, node);

  /* Most encodings take any bytes, but other text is hardly ever valid UTF-8 by chance. */
  int gain = rate (trial, columns) - rate (trial, trial->columns);
  gboolean is_utf8 = count == 1 && had_encoding &&
                     !plait_config_is_set (&node->config, "encoding") && columns != NULL &&
                     !columns->is_ascii;

  if (gain > 0 || is_utf8)
    adopt (trial, node, g_steal_pointer (&columns));
}

/* A sheet is often named after its month, and need not be the first. */
static void
try_other_sheets (Trial *trial, const char *path)
{
  const PlaitSetting *setting = plait_config_find (&trial->node->config, "sheet");
  g_auto (GStrv) names = setting != NULL ? setting->suggest (&trial->node->config, path) : NULL;

  for (guint i = 0; names != NULL && names[i] != NULL && i < MAX_TRIED_SHEETS; i++)
    {
      g_autoptr (PlaitNode) node = plait_node_with_text_setting (trial->node, "sheet", names[i]);
      g_autoptr (PlaitColumnSamples) columns = plait_column_samples_new (trial->context, node);

      if (rate (trial, columns) > MAX (rate (trial, trial->columns), 0))
        adopt (trial, node, g_steal_pointer (&columns));
    }
}

PlaitNode *
plait_source_with_file (const PlaitReadingContext *context,
                        const PlaitNode *source,
                        const char *path,
                        gboolean has_old_file,
                        GHashTable *wanted,
                        PlaitColumnSamples **columns)
{
  Trial trial = { context, wanted, point_at (context->pipeline, source, path), NULL };

  trial.columns = plait_column_samples_new (context, trial.node);
  for (guint i = 0; file_settings[i] != NULL; i++)
    try_without (&trial, file_settings + i, 1);
  if (plait_config_is_set (&source->config, "sheet") &&
      !plait_config_is_set (&trial.node->config, "sheet"))
    try_other_sheets (&trial, path);
  if (rate (&trial, trial.columns) <= 0)
    try_without (&trial, file_settings, G_N_ELEMENTS (file_settings) - 1);

  PlaitNode *node = plait_source_fit_rows (context, trial.node, has_old_file ? source : NULL,
                                           wanted);

  plait_node_unref (trial.node);
  g_clear_pointer (&trial.columns, plait_column_samples_free);
  *columns = plait_column_samples_new_lenient (context, node);
  return node;
}

/* Whether a file of another layout could lose records or be misread under it, without failing. */
static gboolean
is_risky (const PlaitNode *source, const PlaitSetting *setting)
{
  static const char *const first_rows[] = { "header_row", "header_rows", NULL };
  static const char *const row_counts[] = { "skip_rows", "footer_rows", "last_row", NULL };
  static const char *const others[] = { "range", "column_names", "decimal_mark", NULL };
  const char *name = setting->name;

  if (g_strv_contains (first_rows, name))
    return plait_config_get_count (&source->config, name, 0) > 1;
  if (g_strv_contains (row_counts, name))
    return plait_config_get_count (&source->config, name, 0) > 0;
  if (g_str_equal (name, PLAIT_COLUMNS_SETTING))
    return plait_source_has_date_format (source);
  return g_strv_contains (others, name);
}

char *
plait_source_warn_of_other_file (const PlaitNode *before, const PlaitNode *source)
{
  g_auto (GStrv) names = plait_members_dup_names (source->config.json);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; plait_node_is_source (source) && names[i] != NULL; i++)
    {
      const PlaitSetting *setting = plait_config_find (&source->config, names[i]);

      if (setting != NULL && is_risky (source, setting) &&
          plait_span_equal (plait_member_get (before->config.json, names[i]),
                            plait_member_get (source->config.json, names[i])))
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", _ (setting->label));
    }

  if (list->len == 0)
    return NULL;

  /* Translators: a list of settings. Replace File is a command in a menu. */
  return g_strdup_printf (
      _ ("Kept from the other file, and may lose or misread rows: %s. Replace File checks them."),
      list->str);
}

char *
plait_column_name_unquote (const char *spelled)
{
  g_autoptr (PlaitPath) path = *spelled == '`' ? plait_path_parse (spelled, NULL) : NULL;

  return g_strdup (path != NULL ? path->whole_name : spelled);
}

static void
map_paths (const PlaitConfig *config,
           const PlaitSetting *setting,
           PlaitColumnMapFunc map,
           gpointer data,
           GString *list)
{
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (config, setting->name);

  for (guint i = 0; i < paths->len; i++)
    {
      const PlaitPath *path = paths->pdata[i];
      const char *name = map (path->whole_name, data);
      g_autofree char *quoted = name != NULL ? plait_path_quote_name (name) : NULL;

      if (name == NULL)
        continue;
      plait_build_comma (list);
      plait_build_text (list, plait_span_of_text (name == path->whole_name ? path->text : quoted));
    }
}

static void
map_items (const PlaitConfig *config,
           const PlaitSetting *setting,
           PlaitColumnMapFunc map,
           gpointer data,
           GString *list)
{
  PlaitJsonIter iter = plait_json_iter (plait_config_get (config, setting->name));

  while (plait_json_iter_next (&iter))
    {
      g_autoptr (GString) item = plait_members_copy (iter.value);
      g_autofree char *spelled = plait_member_dup_text (iter.value, setting->items[0].name);
      g_autofree char *old = spelled != NULL ? plait_column_name_unquote (spelled) : NULL;
      const char *name = old != NULL ? map (old, data) : NULL;

      if (name != old)
        plait_member_set_text (item, setting->items[0].name, name);
      if (name != NULL || old == NULL)
        plait_build_element (list, plait_span_of_string (item));
    }
}

PlaitNode *
plait_source_map_columns (const PlaitNode *source, PlaitColumnMapFunc map, gpointer data)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&source->config);
  PlaitNode *node = plait_node_ref ((PlaitNode *) source);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];
      g_autoptr (GString) list = g_string_new ("[");

      if (!plait_setting_names_columns (setting) || !plait_config_uses (&source->config, setting) ||
          !plait_config_is_set (&source->config, setting->name))
        continue;

      (setting->kind == PLAIT_SETTING_PATHS ? map_paths : map_items) (&source->config, setting, map,
                                                                      data, list);
      g_string_append_c (list, ']');
      plait_node_replace (&node, plait_node_with_setting (
                                     node, setting->name,
                                     list->len > 2 ? plait_span_of_string (list) : PLAIT_ABSENT));
    }

  return node;
}
