#include "engine/nodes/common/sort-keys.h"

#include "engine/expr/date-order.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/record/build.h"
#include "engine/record/order.h"

typedef struct
{
  PlaitPath *path;
  PlaitTypedField column;
  PlaitOrderFlags flags;
  gint seen; /* Atomic: some record had it. */
} Field;

struct _PlaitSortKeys
{
  const PlaitKeyedInput *partitions;
  Field *fields; /* Up to one with no path. */
  gboolean reads_dates;
};

const PlaitSetting plait_order_field_settings[] = {
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Field"),
      .help = N_ ("Numbers come first, by value, then other text. Blanks always come last."),
  },
  {
      .name = "descending",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Descending"),
      .help = N_ ("Put the greatest value first."),
      .default_json = "false",
  },
  {
      .name = "alphabetical",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_STARTS_ON,
      .label = N_ ("Alphabetical"),
      .help = N_ (
          "Letter case and accents only settle ties. Otherwise text goes by code point, with Z before a."),
      .default_json = "false",
  },
  { .name = NULL },
};

PlaitSortKeys *
plait_sort_keys_new (PlaitStage *stage, const PlaitKeyedInput *partitions, const char *order)
{
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), order);
  PlaitSortKeys *keys = g_new (PlaitSortKeys, 1);

  *keys = (PlaitSortKeys){ partitions, g_new0 (Field, items->len + 1), FALSE };
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);

      keys->fields[i].path = plait_stage_dup_path (stage, 0, item, "field");
      if (plait_config_get_flag (item, "descending"))
        keys->fields[i].flags |= PLAIT_ORDER_DESCENDING;
      if (plait_config_get_flag (item, "alphabetical"))
        keys->fields[i].flags |= PLAIT_ORDER_ALPHABETICAL;
    }

  return keys;
}

void
plait_sort_keys_free (PlaitSortKeys *keys)
{
  for (Field *field = keys->fields; field->path != NULL; field++)
    plait_path_free (field->path);

  g_free (keys->fields);
  g_free (keys);
}

void
plait_sort_keys_read_dates (PlaitSortKeys *keys)
{
  keys->reads_dates = TRUE;
}

void
plait_sort_keys_fit (PlaitSortKeys *keys, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

  for (Field *field = keys->fields; field->path != NULL; field++)
    field->column = (PlaitTypedField){
      field->path->text, plait_column_type_parse (plait_type_index_find (types, field->path))
    };
}

/* Returns a JSON @value, or if that is a date, its ISO form in @iso. It is absent if in doubt. */
static PlaitSpan
read_date (const Field *field, PlaitSpan value, GString *scratch, GString *iso, GError **error)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT || field->column.type.kind == PLAIT_COLUMN_TEXT)
    return value;

  PlaitSpan text = plait_json_text (value, iso);
  PlaitDateReading reading = plait_date_respell (&text, scratch);

  if (reading == PLAIT_DATE_AMBIGUOUS && error != NULL)
    plait_set_two_dates_error (error, text, field->column.name);
  if (reading != PLAIT_DATE_READ)
    return reading == PLAIT_DATE_AMBIGUOUS ? PLAIT_ABSENT : value;

  plait_build_text (g_string_truncate (iso, 0), text);
  return plait_span_of_string (iso);
}

/* Fails if a value is in doubt. @error may be NULL, which is quicker. */
static inline gboolean
append_order (const PlaitSortKeys *keys,
              PlaitTree *record,
              GString *scratch,
              GString *iso,
              GString *key,
              GError **error)
{
  for (Field *field = keys->fields; field->path != NULL; field++)
    {
      PlaitSpan value = plait_tree_read (record, field->path);
      gboolean is_there = !plait_span_is_absent (value);

      if (is_there && !g_atomic_int_get (&field->seen))
        g_atomic_int_set (&field->seen, TRUE);
      if (is_there && keys->reads_dates &&
          plait_span_is_absent (value = read_date (field, value, scratch, iso, error)))
        return FALSE;
      if (!plait_order_append_key (value, &field->column.type, field->flags, scratch, key))
        return error != NULL && plait_set_two_numbers_error (error, value, &field->column);
    }

  return TRUE;
}

PlaitSpanList *
plait_sort_keys_make (const PlaitSortKeys *keys, const PlaitBatch *batch)
{
  const PlaitKeyedInput *partitions = keys->partitions;
  g_autoptr (PlaitKeyEncoder) encoder =
      plait_key_encoder_new (partitions != NULL ? partitions->rules : 0);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) iso = g_string_new (NULL);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  PlaitSpanList *list = plait_span_list_new (batch->n_records);

  for (guint i = 0; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      gsize start = list->bytes->len;

      if (partitions != NULL)
        plait_key_encode_row (encoder, partitions->paths, record, list->bytes);

      guint32 length = (guint32) (list->bytes->len - start);

      plait_tree_set_record (tree, record);
      if (!append_order (keys, tree, scratch, iso, list->bytes, NULL))
        {
          plait_span_list_skip_item (list);
          continue;
        }

      if (partitions != NULL)
        plait_append (list->bytes, (PlaitSpan){ (const char *) &length, sizeof length });
      plait_span_list_end_item (list);
    }

  return list;
}

void
plait_sort_keys_fail (const PlaitSortKeys *keys, PlaitSpan record, PlaitOutput *output)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) iso = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (GError) error = NULL;

  plait_tree_set_record (tree, record);
  append_order (keys, tree, scratch, iso, key, &error);
  plait_output_fail_expression (output, record, error);
}

void
plait_sort_keys_warn (const PlaitSortKeys *keys, PlaitStage *stage)
{
  for (const Field *field = keys->fields; field->path != NULL; field++)
    if (!field->seen)
      plait_stage_warn_of_idle_field (stage, field->path);
}
