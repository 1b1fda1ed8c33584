#include "engine/pipeline/declarations.h"

#include <glib/gi18n.h>

#include "engine/pipeline/inner.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/param-uses.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"
#include "engine/record/names.h"

/* Among the names of the parameters in use: an expression works a name out, so it may use any. */
#define ANY_NAME "${}"

/* The parameters, or the schemas. */
typedef struct
{
  GString *object; /* Still open. */
  PlaitNames *taken;
  GHashTable *last_numbers; /* From a name to the number that it last got. */
} Table;

struct _PlaitDeclarations
{
  const PlaitPipeline *outer;
  Table params;
  Table schemas;

  /* A word ${name} of a command stays as it is while that name is no parameter's. These names are
   * taken, so that it never becomes one. */
  GHashTable *undeclared;
};

static GHashTable *
new_name_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static const char *
note_param (const char *name, gpointer used)
{
  g_hash_table_add (used, g_strdup (name != NULL ? name : ANY_NAME));
  return NULL;
}

static GHashTable *
list_used_params (const PlaitPipeline *pipeline)
{
  GHashTable *used = new_name_table (NULL);

  for (guint i = 0; i < pipeline->nodes->len; i++)
    plait_node_unref (plait_node_map_params (pipeline->nodes->pdata[i], note_param, used));
  return used;
}

static char *
note_schema (const char *name, gconstpointer used)
{
  g_hash_table_add ((GHashTable *) used, g_strdup (name));
  return g_strdup (name);
}

static PlaitPipeline *
copy_used (const PlaitPipeline *inner,
           const PlaitPipeline *outer,
           const char *member,
           GHashTable *used)
{
  g_autoptr (GString) kept = g_string_new ("{");

  for (PlaitJsonIter iter = plait_json_iter (plait_pipeline_get_member (outer, member));
       iter.has_names && plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);

      if (g_hash_table_contains (used, name) || g_hash_table_contains (used, ANY_NAME))
        plait_build_member (kept, iter.name, iter.value);
    }
  return plait_pipeline_with_member (inner, member,
                                     plait_span_of_string (g_string_append_c (kept, '}')));
}

PlaitPipeline *
plait_pipeline_with_declarations_from (PlaitPipeline *inner, const PlaitPipeline *outer)
{
  g_autoptr (GHashTable) params = list_used_params (inner);
  g_autoptr (GHashTable) schemas = new_name_table (NULL);
  g_autoptr (PlaitPipeline) with_params = copy_used (inner, outer, "params", params);

  plait_pipeline_unref (
      plait_pipeline_map_texts (inner, PLAIT_SETTING_SCHEMA, note_schema, schemas));
  return copy_used (with_params, outer, "schemas", schemas);
}

static void
table_init (Table *table, PlaitSpan object)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  *table = (Table){ g_string_new ("{"), plait_names_new (), new_name_table (NULL) };
  if (plait_json_kind (object) != PLAIT_KIND_OBJECT)
    return;
  plait_build_contents (table->object, object);
  plait_names_add_members (table->taken, object, scratch);
}

static void
table_clear (Table *table)
{
  g_string_free (table->object, TRUE);
  plait_names_free (table->taken);
  g_hash_table_unref (table->last_numbers);
}

static gboolean
table_has (const Table *table, const char *name)
{
  return plait_names_find (table->taken, plait_span_of_text (name)) != PLAIT_NO_NAME;
}

/* Returns the name that it gets, for the caller to free. */
static char *
table_add (Table *table, const char *name, PlaitSpan value)
{
  guint last = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (table->last_numbers, name)), 1);
  guint number = plait_names_add_numbered (table->taken, plait_span_of_text (name), "_", &last);
  char *own = plait_span_dup (plait_names_get (table->taken, number));

  g_hash_table_insert (table->last_numbers, g_strdup (name), GUINT_TO_POINTER (last));
  plait_build_name (table->object, own);
  plait_append (table->object, value);
  return own;
}

static PlaitPipeline *
table_apply (const Table *table, PlaitPipeline *pipeline, const char *member)
{
  g_autofree char *object = g_strconcat (table->object->str, "}", NULL);

  return plait_json_has_members (plait_span_of_text (object))
             ? plait_pipeline_with_member (pipeline, member, plait_span_of_text (object))
             : plait_pipeline_ref (pipeline);
}

static gboolean
declares (const PlaitPipeline *pipeline, const char *param)
{
  return g_hash_table_contains (pipeline->members->params, param);
}

static void
reserve_undeclared (PlaitDeclarations *self, const PlaitPipeline *pipeline)
{
  g_autoptr (GHashTable) used = list_used_params (pipeline);
  g_autofree const char **names = (const char **) g_hash_table_get_keys_as_array (used, NULL);

  for (guint i = 0; names[i] != NULL; i++)
    if (!declares (pipeline, names[i]))
      {
        plait_names_add (self->params.taken, plait_span_of_text (names[i]));
        g_hash_table_add (self->undeclared, g_strdup (names[i]));
      }
}

PlaitDeclarations *
plait_declarations_new (const PlaitPipeline *outer)
{
  PlaitDeclarations *self = g_new0 (PlaitDeclarations, 1);

  self->outer = outer;
  self->undeclared = new_name_table (NULL);
  table_init (&self->params, plait_pipeline_get_member (outer, "params"));
  table_init (&self->schemas, plait_pipeline_get_member (outer, "schemas"));
  reserve_undeclared (self, outer);
  return self;
}

void
plait_declarations_free (PlaitDeclarations *self)
{
  table_clear (&self->params);
  table_clear (&self->schemas);
  g_hash_table_unref (self->undeclared);
  g_free (self);
}

/* The outer parameter that @holder hands on as @name, for the caller to free; or NULL. */
static char *
dup_handed_name (const PlaitNode *holder, const char *name)
{
  PlaitSpan given = plait_config_get (&holder->config,
                                      plait_node_find_setting (holder, PLAIT_SETTING_PARAMS));
  g_autofree char *text = plait_member_dup_text (given, name);

  return text != NULL ? plait_param_dup_whole_name (text) : NULL;
}

static gboolean
would_rename_params (const PlaitDeclarations *self,
                     const PlaitNode *holder,
                     const PlaitPipeline *inner)
{
  g_auto (GStrv) names = plait_members_dup_names (plait_pipeline_get_member (inner, "params"));

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *handed = dup_handed_name (holder, names[i]);

      if (handed != NULL ? !g_str_equal (handed, names[i]) : table_has (&self->params, names[i]))
        return TRUE;
    }
  return FALSE;
}

const char *
plait_declarations_find_obstacle (const PlaitDeclarations *self,
                                  const PlaitNode *holder,
                                  const PlaitPipeline *inner)
{
  g_autoptr (GHashTable) used = list_used_params (inner);
  g_autofree const char **names = (const char **) g_hash_table_get_keys_as_array (used, NULL);

  if (g_hash_table_contains (used, ANY_NAME) && would_rename_params (self, holder, inner))
    return _ ("An expression in it works out the name of a parameter.");

  for (guint i = 0; names[i] != NULL; i++)
    if (!declares (inner, names[i]) && table_has (&self->params, names[i]) &&
        !g_hash_table_contains (self->undeclared, names[i]))
      return _ ("A word of a command in it would be taken for a parameter of this pipeline.");
  return NULL;
}

/* These two return a table from the names in @inner to the new ones. */
static GHashTable *
add_params (PlaitDeclarations *self, const PlaitNode *holder, const PlaitPipeline *inner)
{
  GHashTable *renames = new_name_table (g_free);

  reserve_undeclared (self, inner);
  for (PlaitJsonIter iter = plait_json_iter (plait_pipeline_get_member (inner, "params"));
       plait_json_iter_next (&iter);)
    {
      char *name = plait_json_dup_text (iter.name);
      char *handed = dup_handed_name (holder, name);

      g_hash_table_insert (renames, name,
                           handed != NULL ? handed : table_add (&self->params, name, iter.value));
    }
  return renames;
}

static GHashTable *
add_schemas (PlaitDeclarations *self, const PlaitPipeline *inner)
{
  GHashTable *renames = new_name_table (g_free);

  for (PlaitJsonIter iter = plait_json_iter (plait_pipeline_get_member (inner, "schemas"));
       plait_json_iter_next (&iter);)
    {
      char *name = plait_json_dup_text (iter.name);
      gboolean is_shared = plait_span_equal (iter.value,
                                             plait_pipeline_find_schema (self->outer, name));

      g_hash_table_insert (renames, name,
                           is_shared ? g_strdup (name)
                                     : table_add (&self->schemas, name, iter.value));
    }
  return renames;
}

static const char *
rename_param (const char *name, gpointer renames)
{
  return name != NULL ? g_hash_table_lookup (renames, name) : NULL;
}

static char *
rename_schema (const char *name, gconstpointer renames)
{
  const char *renamed = g_hash_table_lookup ((GHashTable *) renames, name);

  return g_strdup (renamed != NULL ? renamed : name);
}

PlaitPipeline *
plait_declarations_add (PlaitDeclarations *self, const PlaitNode *holder, PlaitPipeline *inner)
{
  g_autoptr (GHashTable) params = add_params (self, holder, inner);
  g_autoptr (GHashTable) schemas = add_schemas (self, inner);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_node_unref);

  for (guint i = 0; i < inner->nodes->len; i++)
    g_ptr_array_add (nodes, plait_node_map_params (inner->nodes->pdata[i], rename_param, params));

  g_autoptr (PlaitPipeline) with_params = plait_pipeline_with_nodes (inner, nodes);

  return plait_pipeline_map_texts (with_params, PLAIT_SETTING_SCHEMA, rename_schema, schemas);
}

PlaitPipeline *
plait_declarations_apply (const PlaitDeclarations *self, PlaitPipeline *pipeline)
{
  g_autoptr (PlaitPipeline) with_params = table_apply (&self->params, pipeline, "params");

  return table_apply (&self->schemas, with_params, "schemas");
}
