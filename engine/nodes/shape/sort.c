/* Puts records in order. Jobs turn their fields into byte keys, one job sorts all of those, and
 * further jobs copy the records out.
 *
 *   {"type": "sort", "config": {"by": [{"field": "city"}, {"field": "amount", "descending":
 * true}]}}
 */
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/span-list.h"
#include "engine/record/order.h"
#include "engine/run/stage.h"

/* About how much each job copies out, and how many records ahead it asks memory for. */
#define SEND_BYTES ((gsize) 256 << 10)
#define LOOKAHEAD 8

typedef struct
{
  PlaitPath *path;
  gboolean descending;
  gint seen; /* Atomic: some record had it. */
} Field;

typedef struct
{
  GArray *fields;
  GPtrArray *batches;   /* They own the records, */
  GPtrArray *key_lists; /* and these the keys. */
  GArray *records;
  GArray *keys;
  gsize n_bytes;
  gsize *order; /* Indexes of the records, once they are sorted. */
  gsize n_sent;
} Sort;

typedef struct
{
  Sort *sort;
  PlaitBatch *batch;
  PlaitSpanList *keys;
} KeyJob;

typedef struct
{
  const Sort *sort;
  gsize next;
  gsize end;
} SendJob;

static const PlaitSetting field_settings[] = {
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
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "by",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Sort by"),
      .help = N_ ("Each field settles the ties of those before it."),
      .items = field_settings,
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "by");
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autofree char *field = plait_config_dup_text (item, "field");

      if (field != NULL)
        g_string_append_printf (list, "%s%s%s", list->len > 0 ? ", " : "", field,
                                plait_config_get_flag (item, "descending") ? " ↓" : "");
    }

  return list->len > 0 ? g_strdup_printf (_ ("By %s"), list->str) : g_strdup (_ ("No fields yet"));
}

static gboolean
make_keys (gpointer data, PlaitOutput *output)
{
  KeyJob *job = data;
  g_autoptr (GString) scratch = g_string_new (NULL);

  job->keys = plait_span_list_new (job->batch->n_records);
  for (guint i = 0; i < job->batch->n_records; i++)
    {
      for (guint j = 0; j < job->sort->fields->len; j++)
        {
          Field *field = &g_array_index (job->sort->fields, Field, j);
          PlaitSpan value = plait_path_read (field->path, plait_batch_get (job->batch, i));

          if (!plait_span_is_absent (value) && !g_atomic_int_get (&field->seen))
            g_atomic_int_set (&field->seen, TRUE);
          plait_order_append_key (value, field->descending, scratch, job->keys->bytes);
        }

      plait_span_list_end_item (job->keys);
    }

  return FALSE;
}

static gboolean
hold_keys (gpointer data, PlaitOutput *output, GError **error)
{
  KeyJob *job = data;
  Sort *sort = job->sort;
  guint first = sort->records->len;

  g_array_set_size (sort->records, first + job->batch->n_records);
  for (guint i = 0; i < job->batch->n_records; i++)
    g_array_index (sort->records, PlaitSpan, first + i) = plait_batch_get (job->batch, i);

  g_array_append_vals (sort->keys, job->keys->items, job->batch->n_records);
  g_clear_pointer (&job->keys->items, g_free);
  sort->n_bytes += plait_batch_get_lines (job->batch).len;
  g_ptr_array_add (sort->batches, g_steal_pointer (&job->batch));
  g_ptr_array_add (sort->key_lists, g_steal_pointer (&job->keys));
  return TRUE;
}

static void
key_job_free (gpointer data)
{
  KeyJob *job = data;

  g_clear_pointer (&job->batch, plait_batch_unref);
  g_clear_pointer (&job->keys, plait_span_list_free);
  g_free (job);
}

/* While it runs, the stage does nothing but wait, so it may change the state. */
static gboolean
sort_keys (gpointer data, PlaitOutput *output)
{
  Sort *sort = *(Sort **) data;

  sort->order = plait_order_sort_keys ((gconstpointer) sort->keys->data, sort->keys->len);
  g_clear_pointer (&sort->keys, g_array_unref);
  g_clear_pointer (&sort->key_lists, g_ptr_array_unref);
  return FALSE;
}

static gboolean
send_records (gpointer data, PlaitOutput *output)
{
  SendJob *job = data;
  const PlaitSpan *records = (gconstpointer) job->sort->records->data;
  const gsize *order = job->sort->order;

  for (gsize i = job->next; i < job->end; i++)
    {
      __builtin_prefetch (&records[order[MIN (i + LOOKAHEAD + LOOKAHEAD, job->end - 1)]]);
      __builtin_prefetch (records[order[MIN (i + LOOKAHEAD, job->end - 1)]].data);
      plait_output_cite (output, 0, order[i]);
      plait_output_add (output, 0, records[order[i]]);
    }

  return FALSE;
}

static void
field_clear (gpointer data)
{
  plait_path_free (((Field *) data)->path);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Sort *sort = state;
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), "by");

  sort->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  g_array_set_clear_func (sort->fields, field_clear);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      Field field = { .path = plait_config_dup_path (item, "field"),
                      .descending = plait_config_get_flag (item, "descending") };

      g_array_append_val (sort->fields, field);
    }

  sort->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
  sort->key_lists = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_span_list_free);
  sort->records = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  sort->keys = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  return TRUE;
}

static void
warn_of_unseen_fields (const Sort *sort, PlaitStage *stage)
{
  for (guint i = 0; i < sort->fields->len; i++)
    {
      const Field *field = &g_array_index (sort->fields, Field, i);

      if (!field->seen)
        plait_stage_warn_of_idle_field (stage, field->path);
    }
}

static PlaitStep
send_next (Sort *sort, PlaitStage *stage)
{
  static const PlaitJobType send_job = { .work = send_records, .free = g_free };
  gsize count = 1 + SEND_BYTES / (sort->n_bytes / sort->records->len);
  SendJob job = { sort, sort->n_sent, MIN (sort->n_sent + count, sort->records->len) };

  sort->n_sent = job.end;
  plait_stage_submit (stage, &send_job, g_memdup2 (&job, sizeof job),
                      MIN (sort->n_bytes, SEND_BYTES));
  return sort->n_sent < sort->records->len ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitJobType key_job = { .work = make_keys,
                                        .collect = hold_keys,
                                        .free = key_job_free };
  static const PlaitJobType sort_job = { .work = sort_keys, .free = g_free };
  Sort *sort = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_stage_pass_columns (stage);

  KeyJob job = { .sort = sort, .batch = plait_stage_take (stage, 0) };

  if (job.batch != NULL)
    {
      plait_stage_submit (stage, &key_job, g_memdup2 (&job, sizeof job),
                          plait_batch_get_lines (job.batch).len);
      return PLAIT_STEP_AGAIN;
    }

  if (sort->n_sent == 0 && (!plait_stage_input_ended (stage, 0) || plait_stage_has_jobs (stage)))
    return PLAIT_STEP_WAIT;
  if (sort->records->len == 0)
    return PLAIT_STEP_DONE;
  if (sort->order != NULL)
    return send_next (sort, stage);

  warn_of_unseen_fields (sort, stage);
  plait_stage_submit (stage, &sort_job, g_memdup2 (&state, sizeof state), sort->n_bytes);
  return PLAIT_STEP_AGAIN;
}

static void
clear (gpointer state)
{
  Sort *sort = state;

  g_clear_pointer (&sort->fields, g_array_unref);
  g_clear_pointer (&sort->batches, g_ptr_array_unref);
  g_clear_pointer (&sort->key_lists, g_ptr_array_unref);
  g_clear_pointer (&sort->records, g_array_unref);
  g_clear_pointer (&sort->keys, g_array_unref);
  g_free (sort->order);
}

const PlaitNodeType plait_sort_type = {
  .name = "sort",
  .label = N_ ("Sort"),
  .help = N_ ("Put records in order"),
  .description = N_ ("Orders the records by one or more fields. Numbers and numeric text go by "
                     "value, then other text by code point. Blanks come last in both directions, "
                     "and records that tie keep their order."),
  .icon = "plait-sort-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .keeps_records = TRUE,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Sort), start, step, clear },
};
