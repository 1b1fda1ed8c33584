#include "engine/inspect/replacement.h"

#include <glib/gi18n.h>

#include "engine/formats/format.h"
#include "engine/formats/tabular/cell-settings.h"
#include "engine/formats/text.h"
#include "engine/inspect/column-uses.h"
#include "engine/inspect/replacement-matches.h"
#include "engine/inspect/replacement-settings.h"
#include "engine/inspect/replacement-spelling.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/resource.h"

/* The sets have case-folded names. */
typedef struct
{
  const PlaitReadingContext *context;
  PlaitReplacement *self;
  PlaitColumnSamples *old; /* NULL if the old file cannot tell. */
  PlaitColumnUses *uses;
  GHashTable *expected; /* Those of the old file, and of the source's settings. */
  GHashTable *present;  /* Those of the new file. */
  GHashTable *listed;   /* Those that are missing. */
  PlaitCellSettings cells;
} Study;

static GHashTable *
set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
set_has (GHashTable *set, const char *name)
{
  g_autofree char *key = g_utf8_casefold (name, -1);

  return g_hash_table_contains (set, key);
}

static void
set_add_columns (GHashTable *set, const PlaitColumnSamples *columns)
{
  for (guint i = 0; columns != NULL && i < columns->list->len; i++)
    g_hash_table_add (set,
                      g_utf8_casefold (((PlaitColumnSample *) columns->list->pdata[i])->name, -1));
}

static void
missing_free (gpointer data)
{
  PlaitMissingColumn *column = data;

  g_free (column->name);
  g_free (column->examples);
  g_strfreev (column->users);
  g_free (column);
}

/* A file that has been overwritten tells nothing of how it was. */
static PlaitColumnSamples *
read_old_columns (const PlaitReadingContext *context, const PlaitNode *source, const char *path)
{
  g_autoptr (GPtrArray) files = plait_node_list_resources (source, context->pipeline,
                                                           PLAIT_RESOURCE_FILE);
  g_autofree char *old = files->len > 0
                             ? plait_file_identify (((PlaitResource *) files->pdata[0])->address)
                             : NULL;
  g_autofree char *new = plait_file_identify (path);

  return old != NULL && g_strcmp0 (old, new) == 0 ? NULL
                                                  : plait_column_samples_new (context, source);
}

static GStrv
list_users (const PlaitColumnUse *use)
{
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();

  for (guint i = 0; use != NULL && i < use->nodes->len; i++)
    g_strv_builder_add (titles, plait_node_get_title (use->nodes->pdata[i]));
  return g_strv_builder_end (titles);
}

static void
add_missing (Study *study, const char *name)
{
  const PlaitColumnUse *use = plait_column_uses_find (study->uses, name);
  const PlaitColumnSample *old = plait_column_samples_find (study->old, name);
  PlaitMissingColumn *column;

  if (study->self->missing->len == PLAIT_MAX_MISSING_COLUMNS ||
      !g_hash_table_add (study->listed, g_utf8_casefold (name, -1)))
    return;

  column = g_new (PlaitMissingColumn, 1);
  *column = (PlaitMissingColumn){ g_strdup (name),
                                  old != NULL ? g_strdup (old->examples->str) : NULL,
                                  list_users (use), use != NULL || study->uses->passes_on,
                                  PLAIT_NO_MATCH };
  g_ptr_array_add (study->self->missing, column);
}

/* Those that nodes name come first. */
static void
add_missing_of_old_file (Study *study, gboolean is_named)
{
  for (guint i = 0; i < study->old->list->len; i++)
    {
      const char *name = ((PlaitColumnSample *) study->old->list->pdata[i])->name;

      if (plait_column_samples_find (study->self->columns, name) == NULL &&
          (plait_column_uses_find (study->uses, name) != NULL) == is_named)
        add_missing (study, name);
    }
}

static GHashTable *
list_others_columns (const Study *study)
{
  const PlaitPipeline *pipeline = study->context->pipeline;
  GHashTable *names = set_new ();

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      g_autoptr (PlaitColumnSamples) columns = node != study->self->before &&
                                                       plait_node_is_source (node)
                                                   ? plait_column_samples_new (study->context, node)
                                                   : NULL;

      set_add_columns (names, columns);
    }

  return names;
}

/* Whether it is a column's name with a suffix, as a merge gives to the second of two. */
static gboolean
is_suffixed (GHashTable *names, const char *name)
{
  const char *end = strrchr (name, '_');
  g_autofree char *stem = end != NULL ? g_strndup (name, (gsize) (end - name)) : NULL;

  return stem != NULL && set_has (names, stem);
}

/* Without the old file: the fields that are named, and that nothing else can supply. */
static void
add_missing_of_uses (Study *study)
{
  g_autoptr (GHashTable) others = NULL;

  for (guint i = 0; i < study->uses->list->len; i++)
    {
      const PlaitColumnUse *use = study->uses->list->pdata[i];

      if (use->reach < PLAIT_REACH_MIXED || set_has (study->present, use->name))
        continue;
      if (use->reach == PLAIT_REACH_MIXED && others == NULL)
        others = list_others_columns (study);
      if (use->reach == PLAIT_REACH_ALONE ||
          !(set_has (others, use->name) ||
            (is_suffixed (others, use->name) && is_suffixed (study->present, use->name))))
        add_missing (study, use->name);
    }
}

static void
list_missing (Study *study)
{
  const GArray *rules = study->cells.rules;

  if (study->old != NULL)
    {
      add_missing_of_old_file (study, TRUE);
      add_missing_of_old_file (study, FALSE);
    }
  else
    add_missing_of_uses (study);

  for (guint i = 0; i < rules->len; i++)
    if (!set_has (study->present, g_array_index (rules, PlaitColumnRule, i).name))
      add_missing (study, g_array_index (rules, PlaitColumnRule, i).name);
}

static void
list_spare (Study *study)
{
  const GPtrArray *columns = study->self->columns->list;

  for (guint i = 0; i < columns->len; i++)
    {
      PlaitColumnSample *column = columns->pdata[i];

      if (study->old != NULL ? plait_column_samples_find (study->old, column->name) == NULL
                             : !set_has (study->expected, column->name) &&
                                   plait_column_uses_find (study->uses, column->name) == NULL)
        g_ptr_array_add (study->self->spare, column);
    }
}

/* The names that a well read file has. Without the old one, those that are used will do. */
static GHashTable *
list_wanted (const Study *study)
{
  g_autoptr (PlaitColumnUses) uses =
      plait_column_uses_new (study->context->pipeline, study->self->before->id, study->expected);
  g_autoptr (GList) expected = g_hash_table_get_keys (study->expected);
  GHashTable *wanted = set_new ();

  for (const GList *name = expected; name != NULL; name = name->next)
    g_hash_table_add (wanted, g_strdup (name->data));
  for (guint i = 0; study->old == NULL && i < uses->list->len; i++)
    g_hash_table_add (wanted,
                      g_utf8_casefold (((PlaitColumnUse *) uses->list->pdata[i])->name, -1));
  return wanted;
}

static void
compare_files (Study *study)
{
  PlaitReplacement *self = study->self;
  g_autoptr (GHashTable) wanted = list_wanted (study);

  self->after = plait_source_with_file (study->context, self->before, self->path,
                                        study->old != NULL, wanted, &self->columns);
  self->spelling = plait_source_survey_spelling (study->context, self->after);
  if (self->columns == NULL)
    return;

  self->is_like_old = study->old != NULL && study->old->separator == self->columns->separator &&
                      plait_config_get_format (&self->before->config) ==
                          plait_config_get_format (&self->after->config);
  set_add_columns (study->present, self->columns);
  set_add_columns (wanted, self->columns);

  g_autoptr (PlaitColumnUses) uses = plait_column_uses_new (study->context->pipeline,
                                                            self->before->id, wanted);

  study->uses = uses;
  list_missing (study);
  list_spare (study);
  plait_replacement_propose (self, study->old, study->cells.rules, study->context->cancellable);
  study->uses = NULL;
}

PlaitReplacement *
plait_replacement_new (const PlaitReadingContext *context,
                       const char *id,
                       const char *path,
                       GError **error)
{
  PlaitNode *source = plait_pipeline_find_node (context->pipeline, id);

  g_return_val_if_fail (source != NULL && plait_node_is_source (source), NULL);

  g_autoptr (PlaitReplacement) self = g_new0 (PlaitReplacement, 1);
  g_autoptr (PlaitColumnSamples) old = read_old_columns (context, source, path);
  g_autoptr (GHashTable) expected = set_new ();
  g_autoptr (GHashTable) present = set_new ();
  g_autoptr (GHashTable) listed = set_new ();
  Study study = { context, self, old, .expected = expected, .present = present, .listed = listed };

  self->before = plait_node_ref (source);
  self->path = g_strdup (path);
  self->missing = g_ptr_array_new_with_free_func (missing_free);
  self->spare = g_ptr_array_new ();

  plait_cell_settings_init (&study.cells, &source->config);
  set_add_columns (expected, old);
  for (guint i = 0; i < study.cells.rules->len; i++)
    {
      PlaitColumnRule *rule = &g_array_index (study.cells.rules, PlaitColumnRule, i);
      g_autofree char *spelled = rule->name;

      rule->name = plait_column_name_unquote (spelled);
      g_hash_table_add (expected, g_utf8_casefold (rule->name, -1));
    }

  compare_files (&study);
  plait_cell_settings_clear (&study.cells);

  return g_cancellable_set_error_if_cancelled (context->cancellable, error)
             ? NULL
             : g_steal_pointer (&self);
}

void
plait_replacement_free (PlaitReplacement *self)
{
  plait_node_unref (self->before);
  plait_node_unref (self->after);
  g_free (self->path);
  g_ptr_array_unref (self->missing);
  g_ptr_array_unref (self->spare);
  g_clear_pointer (&self->columns, plait_column_samples_free);
  g_clear_pointer (&self->spelling, plait_table_survey_free);
  g_free (self);
}

gboolean
plait_replacement_needs_review (const PlaitReplacement *self)
{
  for (guint i = 0; i < self->missing->len; i++)
    if (((const PlaitMissingColumn *) self->missing->pdata[i])->is_used)
      return TRUE;
  return FALSE;
}

const char *
plait_replacement_get_new_name (const PlaitReplacement *self, const PlaitMissingColumn *column)
{
  return column->match != PLAIT_NO_MATCH
             ? ((const PlaitColumnSample *) self->spare->pdata[column->match])->name
             : NULL;
}

static const char *
follow_column (const char *name, gpointer data)
{
  const PlaitReplacement *self = data;

  for (guint i = 0; i < self->missing->len; i++)
    {
      const PlaitMissingColumn *column = self->missing->pdata[i];

      if (plait_text_equal_but_for_case (column->name, name) &&
          plait_column_samples_find (self->columns, name) == NULL)
        return plait_replacement_get_new_name (self, column);
    }

  return name;
}

PlaitNode *
plait_replacement_make_source (const PlaitReplacement *self)
{
  g_autoptr (PlaitNode) mapped = plait_source_map_columns (self->after, follow_column,
                                                           (gpointer) self);

  return self->spelling != NULL
             ? plait_source_fit_spelling (mapped, self->spelling, self->columns, self->is_like_old)
             : g_steal_pointer (&mapped);
}

GStrv
plait_replacement_dup_changed_settings (const PlaitReplacement *self)
{
  /* That a kind follows its column to a new name is no change. */
  g_autoptr (PlaitNode) mapped = plait_source_map_columns (self->before, follow_column,
                                                           (gpointer) self);
  g_autoptr (PlaitNode) after = plait_replacement_make_source (self);
  const PlaitConfig *before = &mapped->config;
  g_auto (GStrv) names = plait_members_dup_names (before->json);
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      const PlaitSetting *setting = plait_config_find (before, names[i]);

      /* The file, the text in its place and the format are what the user has just chosen. */
      if (setting == NULL || setting->kind == PLAIT_SETTING_INPUT_FILE ||
          setting->kind == PLAIT_SETTING_LONG_TEXT || setting->get_variant != NULL)
        continue;
      if (!plait_span_equal (plait_member_get (before->json, names[i]),
                             plait_member_get (after->config.json, names[i])))
        g_strv_builder_add (labels, _ (setting->label));
    }

  return g_strv_builder_end (labels);
}
