#include "engine/inspect/fields.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/ref-counting.h"

/* An object that uses ids as names would otherwise make a tree as large as the data. */
#define MAX_FIELDS (2 * PLAIT_MAX_COLUMNS)
#define MAX_DEPTH 24

#define MAX_ELEMENTS 10000
#define MAX_FIRST_ROW_BYTES ((gsize) 1 << 20)

/* Sampling stops after this many values, even if they were all alike. */
#define MAX_VALUES_SAMPLED 50

static void
field_free (gpointer data)
{
  PlaitField *field = data;

  g_clear_pointer (&field->by_name, g_hash_table_unref);
  g_clear_pointer (&field->element, field_free);
  g_ptr_array_unref (field->children);
  for (guint i = 0; field->samples[i] != NULL; i++)
    g_free (field->samples[i]);
  plait_columns_unref (field->columns);
  g_free (field->first_row);
  g_free (field->name);
  g_free (field);
}

static PlaitField *
field_new (PlaitField *parent, const char *name)
{
  PlaitField *field = g_new0 (PlaitField, 1);

  field->parent = parent;
  field->name = g_strdup (name);
  field->depth = parent != NULL ? parent->depth + 1 : 0;
  field->children = g_ptr_array_new_with_free_func (field_free);
  return field;
}

PlaitFields *
plait_fields_new (void)
{
  PlaitFields *fields = g_atomic_rc_box_new0 (PlaitFields);

  fields->root = field_new (NULL, NULL);
  return fields;
}

static void
fields_clear (gpointer data)
{
  PlaitFields *fields = data;

  field_free (fields->root);
}

PLAIT_DEFINE_REF_COUNTING (PlaitFields, plait_fields, fields_clear)

PlaitField *
plait_field_get_child (const PlaitField *field, const char *name)
{
  return field->by_name != NULL ? g_hash_table_lookup (field->by_name, name) : NULL;
}

PlaitField *
plait_fields_ensure_child (PlaitFields *fields, PlaitField *parent, const char *name)
{
  PlaitField *child = plait_field_get_child (parent, name);

  if (child != NULL || fields->n_fields >= MAX_FIELDS || parent->depth >= MAX_DEPTH)
    return child;

  if (parent->by_name == NULL)
    parent->by_name = g_hash_table_new (g_str_hash, g_str_equal);

  child = field_new (parent, name);
  g_ptr_array_add (parent->children, child);
  g_hash_table_insert (parent->by_name, child->name, child);
  fields->n_fields++;
  return child;
}

PlaitField *
plait_fields_ensure_element (PlaitField *parent)
{
  if (parent->element == NULL && parent->depth < MAX_DEPTH)
    parent->element = field_new (parent, NULL);
  return parent->element;
}

gboolean
plait_field_has_kind (const PlaitField *field, PlaitKind kind)
{
  return (field->kinds & (1U << kind)) != 0;
}

char *
plait_field_describe_kinds (const PlaitField *field)
{
  GString *labels = g_string_new (NULL);

  for (PlaitKind kind = PLAIT_KIND_OBJECT; kind > PLAIT_KIND_ABSENT; kind--)
    if (plait_field_has_kind (field, kind))
      g_string_append_printf (labels, labels->len > 0 ? ", %s" : "%s", plait_kind_get_label (kind));
  return g_string_free (labels, FALSE);
}

static void
add_sample (PlaitField *field, PlaitSpan value)
{
  guint count = g_strv_length (field->samples);
  g_autoptr (GString) scratch = NULL;
  g_autofree char *sample = NULL;

  if (count == PLAIT_FIELD_MAX_SAMPLES || field->n_sampled >= MAX_VALUES_SAMPLED ||
      plait_json_is_blank (value))
    return;

  field->n_sampled++;
  scratch = g_string_new (NULL);
  sample = plait_message_excerpt (plait_json_text (value, scratch));
  if (!g_strv_contains ((const char *const *) field->samples, sample))
    field->samples[count] = g_steal_pointer (&sample);
}

/* The field for the value that @iter is at, which is number @index in @parent's value. */
static PlaitField *
ensure_inner (PlaitFields *fields,
              PlaitField *parent,
              const PlaitJsonIter *iter,
              guint index,
              GString *scratch)
{
  g_autofree char *name = NULL;

  if (iter->has_names)
    name = plait_span_dup (plait_json_text (iter->name, scratch));
  else if (parent->name == NULL)
    name = g_strdup_printf ("%u", index);
  else
    return plait_fields_ensure_element (parent);

  return plait_fields_ensure_child (fields, parent, name);
}

static void
add_value (PlaitFields *fields, PlaitField *field, PlaitSpan value, GString *scratch)
{
  PlaitKind kind = plait_json_kind (value);
  PlaitJsonIter iter = plait_json_iter (value);

  if (field->name == NULL && field->kinds == 0 && value.len <= MAX_FIRST_ROW_BYTES)
    field->first_row = plait_span_dup (value);

  field->kinds |= 1U << kind;
  if (kind != PLAIT_KIND_OBJECT && kind != PLAIT_KIND_ARRAY)
    add_sample (field, value);

  for (guint i = 0; (iter.has_names || i < MAX_ELEMENTS) && plait_json_iter_next (&iter); i++)
    {
      PlaitField *inner = ensure_inner (fields, field, &iter, i, scratch);

      if (inner != NULL)
        add_value (fields, inner, iter.value, scratch);
    }
}

void
plait_fields_add_record (PlaitFields *fields, PlaitSpan record)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  add_value (fields, fields->root, record, scratch);
}

static void
add_names (PlaitFields *fields, PlaitField *field, PlaitSpan model)
{
  PlaitJsonIter iter = plait_json_iter (model);

  while (iter.has_names && plait_json_iter_next (&iter))
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      PlaitField *child = plait_fields_ensure_child (fields, field, name);

      if (child != NULL)
        add_names (fields, child, iter.value);
    }
}

void
plait_fields_add_columns (PlaitFields *fields, const PlaitColumns *columns)
{
  if (columns == NULL)
    return;

  g_autoptr (PlaitColumns) earlier = fields->root->columns;

  fields->root->columns = plait_columns_union (earlier != NULL ? earlier : columns, columns);
  add_names (fields, fields->root, columns->model);
}

gboolean
plait_fields_add_spool (PlaitFields *fields, PlaitSpool *spool, GError **error)
{
  guint64 n_records = plait_spool_get_n_records (spool);
  guint64 index = 0;
  gsize bytes = 0;

  while (index < n_records && bytes < PLAIT_FIELDS_SAMPLE_BYTES)
    {
      g_autoptr (PlaitBatch) batch = plait_spool_read (spool, index, error);

      if (batch == NULL)
        return FALSE;

      for (guint i = 0; i < batch->n_records; i++)
        plait_fields_add_record (fields, plait_batch_get (batch, i));
      index += batch->n_records;
      bytes += plait_batch_get_lines (batch).len;
    }

  return TRUE;
}
