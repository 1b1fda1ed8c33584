#include "engine/nodes/shape/transform/each.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/span-list.h"
#include "engine/record/spellings.h"

/* Past this, the fields that remain get a type that is true of anything. */
#define MAX_SHAPE_BYTES (16 << 20)

/* Text is read by the type of its column, so there is a copy of the expression for each type. */
struct _PlaitEach
{
  const PlaitExpression *value;
  const GPtrArray *paths;
  const GPtrArray *columns;
  GPtrArray *known; /* With no @paths: the columns of a table, which a row may lack. */
  gsize n_columns;  /* Those, and any that hold objects. */

  GHashTable *by_shape;          /* Owns the copies. */
  GPtrArray *copies;             /* For each of @paths, or else for each of @names. */
  PlaitNames *names;             /* Of the fields that have a type of their own. */
  const PlaitExpression *others; /* For any other field. */
};

/* Walks the fields that it sets in one tree. */
typedef struct
{
  const PlaitEach *each;
  PlaitTree *tree;
  guint n_taken;
  const PlaitPath *path; /* NULL if it sets every field. */
  PlaitTreeItem *item;   /* NULL if the tree lacks @path. */
} Walk;

static gboolean
walk_on (Walk *walk)
{
  const GPtrArray *paths = walk->each->paths;

  if (paths->len == 0)
    {
      walk->item = plait_tree_get_next_child (walk->tree, plait_tree_get_root (walk->tree),
                                              walk->item);
      walk->n_taken++;
      return walk->item != NULL;
    }

  if (walk->n_taken == paths->len)
    return FALSE;

  walk->path = paths->pdata[walk->n_taken++];
  walk->item = plait_tree_find (walk->tree, walk->path);
  return TRUE;
}

static gsize
count_fields (const PlaitEach *each, PlaitTree *tree)
{
  return each->paths->len > 0 ? each->paths->len
                              : plait_tree_count_children (tree, plait_tree_get_root (tree));
}

PlaitEach *
plait_each_new (const PlaitExpression *value, const GPtrArray *paths, const GPtrArray *columns)
{
  PlaitEach *each = g_new (PlaitEach, 1);

  *each = (PlaitEach){
    .value = value,
    .paths = paths,
    .columns = columns,
    .known = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free),
    .by_shape = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) plait_expression_free),
    .copies = g_ptr_array_new (),
    .names = plait_names_new (),
  };
  return each;
}

void
plait_each_free (PlaitEach *each)
{
  g_ptr_array_unref (each->known);
  g_hash_table_unref (each->by_shape);
  g_ptr_array_unref (each->copies);
  plait_names_free (each->names);
  g_free (each);
}

void
plait_each_settle (PlaitEach *each, PlaitTree *model)
{
  if (each->paths->len > 0)
    return;

  PlaitSpan all = plait_tree_get_value (model, plait_tree_get_root (model));
  g_autoptr (PlaitSpellings) spellings = plait_spellings_new ();

  each->n_columns = plait_json_count (all);
  plait_spellings_add_members (spellings, all);
  for (PlaitJsonIter iter = plait_json_iter (all); iter.has_names && plait_json_iter_next (&iter);)
    {
      if (plait_json_kind (iter.value) == PLAIT_KIND_OBJECT)
        continue;

      g_autofree char *name = plait_json_dup_text (iter.name);
      PlaitPath *path = plait_path_new_for_name (name);

      path->is_exact = plait_spellings_has_other (spellings, plait_span_of_text (name));
      g_ptr_array_add (each->known, path);
    }
}

static PlaitSpan
get_shape (const Walk *walk, PlaitTypeIndex *types)
{
  return walk->path != NULL ? plait_type_index_find (types, walk->path)
                            : plait_tree_get_value (walk->tree, walk->item);
}

/* That of a field which the shape does not name. A record that is an array has only those. */
static PlaitSpan
get_shape_of_others (PlaitTypeIndex *types)
{
  PlaitSpan shape = plait_tree_get_value (types->shape, plait_tree_get_root (types->shape));

  return plait_json_kind (shape) == PLAIT_KIND_OBJECT ? plait_span_of_text (types->types.others)
                                                      : plait_shape_get_element (shape);
}

static PlaitExpression *
ensure_copy (PlaitEach *each, PlaitSpan shape, PlaitTypeIndex *types)
{
  g_autofree char *key = plait_span_dup (shape);
  PlaitExpression *copy = g_hash_table_lookup (each->by_shape, key);

  if (copy != NULL)
    return copy;

  copy = plait_expression_copy (each->value);
  plait_expression_set_it_shape (copy, shape);
  plait_expression_fit (copy, types, FALSE);
  g_hash_table_insert (each->by_shape, g_steal_pointer (&key), copy);
  return copy;
}

void
plait_each_fit (PlaitEach *each, PlaitTypeIndex *types)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  each->others = ensure_copy (each, get_shape_of_others (types), types);
  for (Walk walk = { .each = each, .tree = types->shape }; walk_on (&walk);)
    {
      PlaitSpan name = walk.path == NULL ? plait_tree_item_get_name (walk.item) : PLAIT_ABSENT;

      if (walk.path != NULL ||
          (!plait_span_is_absent (name) &&
           plait_names_add (each->names, plait_json_text (name, scratch)) == each->copies->len))
        g_ptr_array_add (each->copies, ensure_copy (each, get_shape (&walk, types), types));
    }
}

static const PlaitExpression *
find_copy_by_name (const PlaitEach *each, PlaitSpan name)
{
  guint number = plait_span_is_absent (name) ? PLAIT_NO_NAME : plait_names_find (each->names, name);

  return number != PLAIT_NO_NAME ? each->copies->pdata[number] : each->others;
}

static const PlaitExpression *
find_copy (const Walk *walk, GString *scratch)
{
  if (walk->path != NULL)
    return walk->each->copies->pdata[walk->n_taken - 1];

  PlaitSpan name = plait_tree_item_get_name (walk->item);

  return find_copy_by_name (walk->each,
                            plait_span_is_absent (name) ? name : plait_json_text (name, scratch));
}

static char *
dup_field_name (const Walk *walk)
{
  if (walk->path != NULL)
    return g_strdup (walk->path->text);
  if (plait_span_is_absent (plait_tree_item_get_name (walk->item)))
    return g_strdup_printf ("%u", walk->n_taken - 1);
  return plait_json_dup_text (plait_tree_item_get_name (walk->item));
}

static void
name_field_in_error (const Walk *walk, GError **error)
{
  g_autofree char *name = dup_field_name (walk);
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));

  /* Translators: one or more whole sentences follow. */
  g_prefix_error (error, _ ("In the field “%s”: "), shown);
}

/* Adds the new value of the field that @walk is at. */
static gboolean
evaluate (const Walk *walk,
          const PlaitExpression *copy,
          PlaitEvaluator *evaluator,
          PlaitSpanList *values,
          GError **error)
{
  plait_evaluator_set_it (
      evaluator, walk->item != NULL ? plait_tree_get_value (walk->tree, walk->item) : PLAIT_ABSENT);

  PlaitSpan value = plait_expression_evaluate (copy, evaluator, error);

  if (plait_span_is_absent (value))
    {
      name_field_in_error (walk, error);
      return FALSE;
    }
  if (values->bytes->len + value.len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_set_record_size_error (error);
      return FALSE;
    }

  plait_append (values->bytes, value);
  plait_span_list_end_item (values);
  return TRUE;
}

/* The values of the @lacking columns come last. */
static gboolean
evaluate_all (const PlaitEach *each,
              const GPtrArray *lacking,
              PlaitEvaluator *evaluator,
              PlaitSpanList *values,
              GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (Walk walk = { .each = each, .tree = plait_evaluator_get_record (evaluator) };
       walk_on (&walk);)
    if (!evaluate (&walk, find_copy (&walk, scratch), evaluator, values, error))
      return FALSE;

  for (guint i = 0; lacking != NULL && i < lacking->len; i++)
    {
      Walk walk = { .each = each, .path = lacking->pdata[i] };

      if (!evaluate (&walk, find_copy_by_name (each, walk.path->steps[0].name), evaluator, values,
                     error))
        return FALSE;
    }

  return TRUE;
}

/* Each path is found anew, since setting one may replace what holds the next. */
static gboolean
set_all (const PlaitEach *each,
         PlaitFieldEditor *editor,
         const PlaitSpanList *values,
         GError **error)
{
  for (Walk walk = { .each = each, .tree = editor->record }; walk_on (&walk);)
    {
      PlaitSpan value = values->items[walk.n_taken - 1];

      if (walk.item != NULL)
        plait_tree_set_value (editor->record, walk.item, value);
      else if (plait_json_kind (value) != PLAIT_KIND_NULL &&
               !plait_field_editor_set (editor, walk.path, each->columns->pdata[walk.n_taken - 1],
                                        value, error))
        return FALSE;
    }

  return TRUE;
}

/* The paths of the known columns that @record lacks, or NULL where it can lack none. */
static GPtrArray *
list_lacking (const PlaitEach *each, PlaitTree *record)
{
  if (each->known->len == 0 || count_fields (each, record) >= each->n_columns ||
      plait_tree_item_get_kind (plait_tree_get_root (record)) != PLAIT_KIND_OBJECT)
    return NULL;

  GPtrArray *lacking = g_ptr_array_new ();

  for (guint i = 0; i < each->known->len; i++)
    if (plait_tree_find (record, each->known->pdata[i]) == NULL)
      g_ptr_array_add (lacking, each->known->pdata[i]);
  return lacking;
}

/* Gives @record those of the @lacking columns whose @values are not null, each in its place. */
static void
fill_in (const PlaitEach *each,
         PlaitTree *record,
         const GPtrArray *lacking,
         const PlaitSpan *values)
{
  PlaitTreeItem *root = plait_tree_get_root (record);
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  gboolean has_gained = FALSE;

  for (guint i = 0; i < lacking->len; i++)
    if (plait_json_kind (values[i]) != PLAIT_KIND_NULL)
      {
        const PlaitPath *path = lacking->pdata[i];

        plait_tree_add (record, root, NULL, path->steps[0].name, values[i]);
        has_gained = TRUE;
      }

  if (!has_gained)
    return;

  for (guint i = 0; i < each->known->len; i++)
    {
      PlaitTreeItem *item = plait_tree_find (record, each->known->pdata[i]);

      if (item != NULL)
        g_ptr_array_add (order, item);
    }
  for (Walk walk = { .each = each, .tree = record }; walk_on (&walk);)
    g_ptr_array_add (order, walk.item);
  plait_tree_keep (record, (PlaitTreeItem **) order->pdata, order->len);
}

PlaitReason
plait_each_apply (const PlaitEach *each,
                  PlaitFieldEditor *editor,
                  PlaitEvaluator *evaluator,
                  GError **error)
{
  gsize n_own = count_fields (each, editor->record);
  g_autoptr (GPtrArray) lacking = list_lacking (each, editor->record);
  g_autoptr (PlaitSpanList) values =
      plait_span_list_new (n_own + (lacking != NULL ? lacking->len : 0));

  /* It is this one, and no copy, that warns of fields that no record had. */
  plait_expression_observe (each->value, evaluator);
  if (!evaluate_all (each, lacking, evaluator, values, error))
    return PLAIT_REASON_EXPRESSION;
  if (!set_all (each, editor, values, error))
    return PLAIT_REASON_MALFORMED;
  if (lacking != NULL)
    fill_in (each, editor->record, lacking, values->items + n_own);
  return PLAIT_REASON_NONE;
}

gboolean
plait_each_apply_to_model (const PlaitEach *each, PlaitTree *model)
{
  gboolean has_all = TRUE;

  for (Walk walk = { .each = each, .tree = model }; walk_on (&walk);)
    if (walk.item != NULL)
      plait_tree_set_value (model, walk.item, PLAIT_SPAN ("null"));
    else
      has_all = FALSE;
  return has_all;
}

static void
append_result_shape (PlaitExpression *value, PlaitSpan it, PlaitTypeIndex *types, GString *out)
{
  plait_expression_set_it_shape (value, it);
  plait_expression_append_shape (value, types, out);
}

/* Fields that the shape does not name have one type, and nothing within it. */
static const char *
find_type_of_others (PlaitExpression *value, PlaitTypeIndex *types)
{
  g_autoptr (GString) shape = g_string_new (NULL);
  PlaitSpan others = get_shape_of_others (types);

  if (plait_json_kind (others) == PLAIT_KIND_NULL)
    return "null";

  append_result_shape (value, others, types, shape);
  return shape->str[0] == '"' ? g_intern_string (shape->str) : PLAIT_MIXED_LEAF;
}

void
plait_each_apply_to_types (const PlaitEach *each, PlaitFieldEditor *editor, PlaitTypeIndex *types)
{
  g_autoptr (PlaitExpression) value = plait_expression_copy (each->value);
  g_autoptr (PlaitSpanList) shapes = plait_span_list_new (count_fields (each, types->shape));
  PlaitTreeItem *root = plait_tree_get_root (types->shape);
  const char *others = find_type_of_others (value, types);

  for (Walk walk = { .each = each, .tree = types->shape }; walk_on (&walk);)
    {
      if (shapes->bytes->len < MAX_SHAPE_BYTES)
        append_result_shape (value, get_shape (&walk, types), types, shapes->bytes);
      else
        g_string_append (shapes->bytes, PLAIT_MIXED_LEAF);
      plait_span_list_end_item (shapes);
    }

  set_all (each, editor, shapes, NULL);
  if (each->paths->len > 0)
    return;

  types->types.others = others;
  if (plait_tree_item_get_kind (root) == PLAIT_KIND_TEXT)
    plait_tree_set_value (types->shape, root, plait_span_of_text (others));
}
