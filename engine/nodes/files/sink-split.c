/* Values are numbered as they are first met, and that number is a record's sort key. */
#include "engine/nodes/files/sink-split.h"

#include <stdint.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/nodes/files/sink-names.h"
#include "engine/store/sorter.h"

/* It is data, so it is the same in every language. */
#define BLANK_NAME "(blank)"

/* No file's name is longer, and a sheet's is cut far sooner. */
#define MAX_VALUE_BYTES 255

#define POUR_BYTES ((gsize) 256 << 10)

struct _PlaitSplit
{
  PlaitSinkRecords *records;
  GArray *portions;
  GError **error;
  PlaitPath *field;
  const char *path;
  char *sheet; /* NULL outside a workbook. */
  gboolean has_many_files;

  /* Both are numbered as the portions are. */
  PlaitNames *values;
  PlaitNames *folded_names;
  gboolean has_met_field;

  PlaitSorter *sorter;
  GError *sort_error;
  gsize n_bytes; /* Of the sorter's present run. */
  guint64 n_records;
  gboolean is_full;
  gboolean is_sorting;
  gboolean is_read;
};

PlaitSplit *
plait_split_new (PlaitStage *stage,
                 PlaitSinkRecords *records,
                 const char *path,
                 GArray *portions,
                 GError **error)
{
  PlaitSplit *split = g_new (PlaitSplit, 1);

  *split = (PlaitSplit){
    .records = records,
    .portions = portions,
    .error = error,
    .field = plait_stage_dup_path (stage, 0, plait_stage_get_config (stage), "split_by"),
    .path = path,
    .sheet = plait_config_dup_text (&records->node->config, "sheet"),
    .has_many_files = plait_sink_path_has_place (path),
    .values = plait_names_new (),
    .folded_names = plait_names_new (),
    .sorter = plait_sorter_new (plait_stage_request_workspace (stage), FALSE),
  };
  return split;
}

void
plait_split_free (PlaitSplit *split)
{
  plait_path_free (split->field);
  g_free (split->sheet);
  plait_names_free (split->values);
  plait_names_free (split->folded_names);
  g_clear_pointer (&split->sorter, plait_sorter_free);
  g_clear_error (&split->sort_error);
  g_free (split);
}

static PlaitPortion *
get_portion (const PlaitSplit *split, guint number)
{
  return &g_array_index (split->portions, PlaitPortion, number);
}

/* What tells a portion from the others. */
static const char *
get_name (const PlaitSplit *split, const PlaitPortion *portion)
{
  return split->has_many_files ? strrchr (portion->path, '/') + 1 : portion->sheet;
}

static PlaitPortion *
add_portion (PlaitSplit *split, PlaitSpan value)
{
  PlaitSpan shown = value.len > 0 ? value : PLAIT_SPAN (BLANK_NAME);

  return plait_portions_add (
      split->portions, split->records, plait_sink_path_make (split->path, shown),
      split->sheet != NULL ? plait_sink_sheet_make (split->sheet, shown) : NULL);
}

static gboolean
refuse_shared_name (const PlaitSplit *split, guint first, guint second)
{
  g_autofree char *a = plait_message_excerpt (plait_names_get (split->values, first));
  g_autofree char *b = plait_message_excerpt (plait_names_get (split->values, second));
  g_autofree char *name =
      plait_message_excerpt (plait_span_of_text (get_name (split, get_portion (split, first))));

  return plait_set_error (split->error, PLAIT_ERROR_DATA,
                          _ ("The values “%s” and “%s” of ‘split_by’ would share the name “%s”. "
                             "Make them the same, or more different, in an earlier node."),
                          a, b, name);
}

/* Gives the newest value its portion. */
static gboolean
name_value (PlaitSplit *split, PlaitSpan value)
{
  guint number = split->portions->len;

  if (number == PLAIT_MAX_SPLIT_VALUES)
    return plait_set_error (split->error, PLAIT_ERROR_LIMIT,
                            _ ("‘split_by’ has more than %d values, which is the limit. Split by "
                               "a field that has fewer."),
                            PLAIT_MAX_SPLIT_VALUES);

  g_autofree char *folded = plait_sink_name_fold (get_name (split, add_portion (split, value)));
  guint owner = plait_names_add (split->folded_names, plait_span_of_text (folded));

  return owner == number || refuse_shared_name (split, owner, number);
}

static gboolean
refuse_value (const PlaitSplit *split, PlaitSpan value, const char *format)
{
  g_autofree char *shown = plait_message_excerpt (value);

  return plait_set_error (split->error, PLAIT_ERROR_DATA, format, (uintmax_t) split->n_records,
                          shown);
}

/* Counts @record in the portion of its value, which is @number. */
static gboolean
place_record (PlaitSplit *split, PlaitSpan record, GString *scratch, guint *number)
{
  PlaitSpan json = plait_path_read (split->field, record);
  PlaitSpan value = plait_json_is_blank (json) ? PLAIT_SPAN ("") : plait_json_text (json, scratch);

  split->n_records++;
  split->has_met_field |= !plait_span_is_absent (json);
  if (plait_json_kind (json) >= PLAIT_KIND_ARRAY)
    return refuse_value (split, json,
                         _ ("Record %ju has %s for ‘split_by’, which cannot be a name. Split by a "
                            "field that holds text or a number."));
  if (value.len > MAX_VALUE_BYTES)
    return refuse_value (split, value,
                         _ ("Record %ju has “%s” for ‘split_by’, which is too long for a name. "
                            "Shorten it in an earlier node."));

  *number = plait_names_add (split->values, value);
  if (*number == split->portions->len && !name_value (split, value))
    return FALSE;

  guint64 count = ++get_portion (split, *number)->count;
  return split->records->book == NULL ||
         split->records->book->check_row_count (count, split->error);
}

void
plait_split_add (PlaitSplit *split, PlaitBatch *batch)
{
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (batch->n_records);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < batch->n_records; i++)
    {
      guint number = 0;

      if (!place_record (split, plait_batch_get (batch, i), scratch, &number))
        return;

      guint32 key = GUINT32_TO_BE (number);
      plait_append (keys->bytes, (PlaitSpan){ (const char *) &key, sizeof key });
      plait_span_list_end_item (keys);
    }

  split->n_bytes += plait_batch_get_lines (batch).len;
  split->is_full = !plait_sorter_add_batch (split->sorter, batch, keys);
}

static gboolean
sort_run (gpointer data, PlaitOutput *output)
{
  PlaitSplit *split = data;

  (split->is_read ? plait_sorter_finish : plait_sorter_spill) (split->sorter, &split->sort_error);
  return FALSE;
}

static gboolean
collect_run (gpointer data, PlaitOutput *output, GError **error)
{
  PlaitSplit *split = data;

  if (*split->error == NULL)
    *split->error = g_steal_pointer (&split->sort_error);
  split->is_sorting = split->is_full = FALSE;
  split->n_bytes = 0;
  return TRUE;
}

static void
submit_sort (PlaitSplit *split, PlaitStage *stage)
{
  static const PlaitJobType type = { .work = sort_run, .collect = collect_run };

  split->is_sorting = TRUE;
  plait_stage_submit (stage, &type, split, split->n_bytes);
}

gboolean
plait_split_make_room (PlaitSplit *split, PlaitStage *stage)
{
  if (split->is_full && !split->is_sorting)
    submit_sort (split, stage);
  return !split->is_full;
}

/* Moves a batch of records from the sorter to the spool. */
static void
pour (PlaitSplit *split)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (POUR_BYTES);
  guint64 place = plait_spool_get_n_records (split->records->spool);
  PlaitEntry entry;

  while (builder->text->len < POUR_BYTES && place < split->n_records &&
         plait_sorter_get (split->sorter, place++, &entry))
    plait_batch_builder_add (builder, entry.value);

  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (builder);

  if (plait_sorter_check (split->sorter, split->error) && batch != NULL)
    plait_spool_append (split->records->spool, batch, split->error);
}

static gboolean
check_field (const PlaitSplit *split, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (split->field->text));

  if (split->has_met_field ||
      (columns != NULL && !plait_span_is_absent (plait_path_read (split->field, columns->model))))
    return TRUE;
  return plait_set_error (split->error, PLAIT_ERROR_DATA,
                          _ ("No record has the field “%s”. Correct ‘split_by’."), name);
}

static void
warn_of_changed_name (const PlaitSplit *split, PlaitStage *stage)
{
  for (guint i = 0; i < split->portions->len; i++)
    {
      PlaitSpan value = plait_names_get (split->values, i);
      const char *name = get_name (split, get_portion (split, i));

      if (memmem (name, strlen (name), value.data, value.len) != NULL)
        continue;

      g_autofree char *before = plait_message_excerpt (value);
      g_autofree char *after = plait_message_excerpt (plait_span_of_text (name));

      plait_stage_warn (stage,
                        _ ("Not every value of ‘split_by’ can be a name as it is. For example, the "
                           "records of “%s” are in “%s”."),
                        before, after);
      return;
    }
}

static void
finish_empty (PlaitSplit *split, PlaitStage *stage)
{
  if (split->has_many_files)
    plait_stage_warn (stage, "%s", _ ("There were no records, so no file was written."));
  else
    add_portion (split, PLAIT_SPAN (""))->is_filler = TRUE;
}

gboolean
plait_split_finish (PlaitSplit *split, PlaitStage *stage)
{
  if (split->n_records == 0)
    {
      finish_empty (split, stage);
      return TRUE;
    }

  if (!split->is_read)
    {
      split->is_read = TRUE;
      if (check_field (split, stage))
        submit_sort (split, stage);
      return FALSE;
    }

  if (plait_spool_get_n_records (split->records->spool) < split->n_records)
    {
      pour (split);
      return FALSE;
    }

  g_clear_pointer (&split->sorter, plait_sorter_free);
  for (guint i = 1; i < split->portions->len; i++)
    get_portion (split, i)->first = get_portion (split, i - 1)->first +
                                    get_portion (split, i - 1)->count;
  warn_of_changed_name (split, stage);
  return TRUE;
}
