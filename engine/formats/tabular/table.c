#include "engine/formats/tabular/table.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/names.h"
#include "engine/record/record-text.h"

#define ROOT 0
#define NONE PLAIT_NO_NAME

/* A place in the records. Its key is its parent's number followed by its plain name. */
typedef struct
{
  guint parent;
  guint first_child;
  guint last_child;
  guint next; /* Records are mostly alike, so this sibling is tried before any lookup. */
  guint column;
  gboolean is_leaf;   /* It has held something other than an object with members. */
  gboolean is_filled; /* That was neither null nor an empty object. */
  PlaitSpan name;
  PlaitSpan lead; /* Its name as JSON, and a colon. */
} Field;

struct _PlaitTable
{
  PlaitNames *keys;
  GArray *fields; /* Numbered as @keys; parents come before their children. */
  GStringChunk *field_names;
  GArray *leaves; /* Numbers of fields, in first-seen order. */
  gboolean has_header;
  gboolean has_scalars;
  GString *scratch;

  PlaitNames *names;
  GArray *name_numbers;  /* For each column, its name among @names. */
  GArray *field_numbers; /* And its field. */
};

static inline Field *
get_field (const PlaitTable *table, guint number)
{
  return &g_array_index (table->fields, Field, number);
}

static PlaitSpan
make_key (guint parent, PlaitSpan name, GString *scratch)
{
  if (name.data != scratch->str)
    plait_append (g_string_truncate (scratch, 0), name);
  g_string_prepend_len (scratch, (const char *) &parent, sizeof parent);
  return plait_span_of_string (scratch);
}

static PlaitSpan
make_lead (PlaitTable *table, PlaitSpan name)
{
  g_autoptr (GString) lead = g_string_new (NULL);

  plait_build_text (lead, name);
  g_string_append_c (lead, ':');
  return (PlaitSpan){ g_string_chunk_insert (table->field_names, lead->str), lead->len };
}

static guint
add_field (PlaitTable *table, PlaitSpan key)
{
  guint number = plait_names_add (table->keys, key);
  Field field = { .first_child = NONE, .last_child = NONE, .next = NONE, .column = NONE };

  if (number < table->fields->len)
    return number;

  memcpy (&field.parent, key.data, sizeof field.parent);
  field.name.len = key.len - sizeof field.parent;
  field.name.data = g_string_chunk_insert_len (table->field_names, key.data + sizeof field.parent,
                                               (gssize) field.name.len);
  field.lead = make_lead (table, field.name);
  g_array_append_val (table->fields, field);
  if (number == ROOT)
    return number;

  Field *parent = get_field (table, field.parent);
  if (parent->last_child == NONE)
    parent->first_child = number;
  else
    get_field (table, parent->last_child)->next = number;
  parent->last_child = number;
  return number;
}

PlaitTable *
plait_table_new (void)
{
  PlaitTable *table = g_new0 (PlaitTable, 1);

  table->keys = plait_names_new ();
  table->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  table->field_names = g_string_chunk_new (1024);
  table->leaves = g_array_new (FALSE, FALSE, sizeof (guint));
  table->scratch = g_string_new (NULL);
  table->name_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  table->field_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  add_field (table, make_key (NONE, PLAIT_SPAN (""), table->scratch));
  return table;
}

void
plait_table_free (PlaitTable *table)
{
  plait_names_free (table->keys);
  g_array_unref (table->fields);
  g_string_chunk_free (table->field_names);
  g_array_unref (table->leaves);
  g_string_free (table->scratch, TRUE);
  g_clear_pointer (&table->names, plait_names_free);
  g_array_unref (table->name_numbers);
  g_array_unref (table->field_numbers);
  g_free (table);
}

/* Moves @iter on to a child that is still to come. Returns whether it is the field @expected, whose
 * name then needs no scanning. */
static inline gboolean
step_to (const PlaitTable *table, PlaitJsonIter *iter, guint expected)
{
  PlaitSpan lead = expected != NONE && iter->has_names ? get_field (table, expected)->lead
                                                       : PLAIT_ABSENT;
  gboolean is_expected = lead.len > 0 && (gsize) (iter->end - iter->at) > lead.len &&
                         memcmp (iter->at, lead.data, lead.len) == 0;

  if (is_expected)
    plait_json_iter_next_after_name (iter, lead.len);
  else
    plait_json_iter_next (iter);
  return is_expected;
}

/* The key of the member or element that @iter stands at, which is number @index. */
static PlaitSpan
make_child_key (guint parent, const PlaitJsonIter *iter, guint index, GString *scratch)
{
  char digits[16];

  if (iter->has_names)
    return make_key (parent, plait_json_text (iter->name, scratch), scratch);

  g_snprintf (digits, sizeof digits, "%u", index);
  return make_key (parent, plait_span_of_text (digits), scratch);
}

static inline gboolean
is_filled (PlaitSpan value)
{
  return value.data[0] == '{' ? plait_json_has_members (value) : value.data[0] != 'n';
}

static gboolean
mark_leaf (PlaitTable *table, guint number, gboolean filled, GError **error)
{
  Field *field = get_field (table, number);

  if (!field->is_leaf && table->leaves->len >= PLAIT_MAX_COLUMNS)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("The records have more than %d columns, which is the limit for a table. "
           "Keep fewer fields, or write JSON."),
        PLAIT_MAX_COLUMNS);

  if (!field->is_leaf)
    g_array_append_val (table->leaves, number);
  field->is_leaf = TRUE;
  field->is_filled |= filled;
  return TRUE;
}

static gboolean
add_children (PlaitTable *table,
              guint parent,
              PlaitSpan container,
              const PlaitJsonIter *outer,
              GError **error)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, container);
  guint number = get_field (table, parent)->first_child;

  for (guint index = 0; iter.at < iter.end; index++)
    {
      gboolean added;

      if (!step_to (table, &iter, number))
        number = add_field (table, make_child_key (parent, &iter, index, table->scratch));

      if (iter.has_names && plait_json_has_members (iter.value))
        added = add_children (table, number, iter.value, &iter, error);
      else
        added = mark_leaf (table, number, is_filled (iter.value), error);
      if (!added)
        return FALSE;

      number = get_field (table, number)->next;
    }

  return TRUE;
}

static inline gboolean
is_scalar (PlaitSpan record)
{
  return record.data[0] != '{' && record.data[0] != '[';
}

static PlaitSpan
make_scalar_key (GString *scratch)
{
  return make_key (ROOT, PLAIT_SPAN ("value"), scratch);
}

gboolean
plait_table_add_record (PlaitTable *table, PlaitSpan record, GError **error)
{
  table->has_header |= record.data[0] != '[';
  table->has_scalars |= is_scalar (record);
  if (is_scalar (record))
    return mark_leaf (table, add_field (table, make_scalar_key (table->scratch)), TRUE, error);

  return add_children (table, ROOT, record, NULL, error);
}

gboolean
plait_table_add_table (PlaitTable *table, const PlaitTable *other, GError **error)
{
  g_autofree guint *own = g_new0 (guint, other->fields->len);

  table->has_header |= other->has_header;
  table->has_scalars |= other->has_scalars;
  for (guint i = ROOT + 1; i < other->fields->len; i++)
    {
      const Field *field = get_field (other, i);

      own[i] = add_field (table, make_key (own[field->parent], field->name, table->scratch));
    }

  for (guint i = 0; i < other->leaves->len; i++)
    {
      guint leaf = g_array_index (other->leaves, guint, i);

      if (!mark_leaf (table, own[leaf], get_field (other, leaf)->is_filled, error))
        return FALSE;
    }

  return TRUE;
}

/* Numbers the fields of @object that the table has, depth first, from *@next on. */
static void
rank_children (PlaitTable *table, guint parent, PlaitSpan object, guint *ranks, guint *next)
{
  PlaitJsonIter iter = plait_json_iter (object);

  while (plait_json_iter_next (&iter))
    {
      guint number = plait_names_find (table->keys,
                                       make_child_key (parent, &iter, 0, table->scratch));

      if (number == NONE)
        continue;

      ranks[number] = (*next)++;
      if (plait_json_has_members (iter.value))
        rank_children (table, number, iter.value, ranks, next);
    }
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint *ranks = data;

  return PLAIT_COMPARE (ranks[*(const guint *) a], ranks[*(const guint *) b]);
}

void
plait_table_follow_model (PlaitTable *table, PlaitSpan model)
{
  g_autofree guint *ranks = g_new0 (guint, table->fields->len);
  guint next = 1;

  rank_children (table, ROOT, model, ranks, &next);

  /* Any other field goes with its parent, or last. The sort is stable. */
  ranks[ROOT] = next;
  for (guint i = ROOT + 1; i < table->fields->len; i++)
    if (ranks[i] == 0)
      ranks[i] = ranks[get_field (table, i)->parent];
  g_array_sort_with_data (table->leaves, compare_ranks, ranks);
}

static void
append_full_name (const PlaitTable *table, const Field *field, GString *out)
{
  if (field->parent != ROOT)
    {
      append_full_name (table, get_field (table, field->parent), out);
      g_string_append_c (out, '.');
    }
  plait_append (out, field->name);
}

static void
name_columns (PlaitTable *table, gboolean nested)
{
  for (guint i = 0; i < table->leaves->len; i++)
    {
      const Field *field = get_field (table, g_array_index (table->leaves, guint, i));

      if (field->column == NONE || (field->parent != ROOT) != nested)
        continue;

      append_full_name (table, field, g_string_truncate (table->scratch, 0));
      g_array_index (table->name_numbers, guint, field->column) =
          plait_names_add_unique (table->names, plait_span_of_string (table->scratch), "_");
    }
}

void
plait_table_settle (PlaitTable *table)
{
  guint n_columns = 0;

  g_array_set_size (table->field_numbers, 0);

  /* A field that is either null or an object is shown by its members' columns alone. */
  for (guint i = 0; i < table->leaves->len; i++)
    {
      Field *field = get_field (table, g_array_index (table->leaves, guint, i));

      field->column = field->is_filled || field->first_child == NONE ? n_columns++ : NONE;
      if (field->column != NONE)
        g_array_append_val (table->field_numbers, g_array_index (table->leaves, guint, i));
    }

  g_clear_pointer (&table->names, plait_names_free);
  table->names = plait_names_new ();
  g_array_set_size (table->name_numbers, n_columns);

  /* A field that is really called "outer.inner" keeps that name. */
  name_columns (table, FALSE);
  name_columns (table, TRUE);
}

guint
plait_table_get_n_columns (const PlaitTable *table)
{
  return table->name_numbers->len;
}

PlaitSpan
plait_table_get_name (const PlaitTable *table, guint column)
{
  return plait_names_get (table->names, g_array_index (table->name_numbers, guint, column));
}

char *
plait_table_dup_path (const PlaitTable *table, guint column)
{
  const Field *field = get_field (table, g_array_index (table->field_numbers, guint, column));
  GString *path = NULL;

  if (table->has_scalars && field->parent == ROOT &&
      plait_span_equal (field->name, PLAIT_SPAN ("value")))
    return NULL;

  for (path = g_string_new (NULL);; field = get_field (table, field->parent))
    {
      g_autofree char *step = plait_path_quote_name (field->name.data);

      g_string_prepend (path, step);
      if (field->parent == ROOT)
        return g_string_free (path, FALSE);
      g_string_prepend_c (path, '.');
    }
}

gboolean
plait_table_has_header (const PlaitTable *table)
{
  return table->has_header;
}

G_ALWAYS_INLINE static inline PlaitRecordFit
place_value (const PlaitTable *table, guint number, PlaitSpan value, PlaitSpan *cells)
{
  guint column = number != NONE ? get_field (table, number)->column : NONE;

  if (column == NONE)
    return is_filled (value) ? PLAIT_FIT_NONE : PLAIT_FIT_WHOLE;

  PlaitSpan hidden = cells[column];
  cells[column] = value;
  if (G_UNLIKELY (!plait_span_is_absent (hidden)) && is_filled (hidden) &&
      !plait_span_equal (hidden, value))
    return PLAIT_FIT_HIDING;
  return PLAIT_FIT_WHOLE;
}

static PlaitRecordFit
split_children (const PlaitTable *table,
                guint parent,
                PlaitSpan container,
                const PlaitJsonIter *outer,
                PlaitSpan *cells,
                GString *scratch)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (outer, container);
  guint number = get_field (table, parent)->first_child;
  PlaitRecordFit fits = PLAIT_FIT_WHOLE;

  for (guint index = 0; iter.at < iter.end; index++)
    {
      if (!step_to (table, &iter, number))
        number = plait_names_find (table->keys, make_child_key (parent, &iter, index, scratch));

      if (number != NONE && iter.has_names && plait_json_has_members (iter.value))
        fits &= split_children (table, number, iter.value, &iter, cells, scratch);
      else
        fits &= place_value (table, number, iter.value, cells);

      if (number != NONE)
        number = get_field (table, number)->next;
    }

  return fits;
}

PlaitRecordFit
plait_table_split (const PlaitTable *table, PlaitSpan record, PlaitSpan *cells, GString *scratch)
{
  for (guint i = 0; i < plait_table_get_n_columns (table); i++)
    cells[i] = PLAIT_ABSENT;

  if (is_scalar (record))
    return place_value (table, plait_names_find (table->keys, make_scalar_key (scratch)), record,
                        cells);
  return split_children (table, ROOT, record, NULL, cells, scratch);
}

PlaitColumnType *
plait_table_dup_types (const PlaitTable *table, const PlaitColumns *columns)
{
  guint count = plait_table_get_n_columns (table);
  PlaitColumnType *types = g_new0 (PlaitColumnType, count);
  g_autofree PlaitSpan *leaves = g_new0 (PlaitSpan, count);
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (columns == NULL)
    return types;

  plait_table_split (table, columns->types.shape, leaves, scratch);
  for (guint i = 0; i < count; i++)
    types[i] = plait_column_type_parse (
        plait_span_is_absent (leaves[i]) ? plait_span_of_text (columns->types.others) : leaves[i]);
  return types;
}

gboolean
plait_table_refuse_record (PlaitSpan record, PlaitRecordFit fit, GError **error)
{
  g_autofree char *shown = plait_record_mention (record);

  if (fit == PLAIT_FIT_HIDING)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("The record %s repeats a name with another value, and a column can hold only one. "
           "Write JSON to keep both, or set that field to itself in a transform to keep the last."),
        shown);

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("The record %s has a value that fits none of the columns that its input "
         "announced. Write JSON, which needs no columns."),
      shown);
}
