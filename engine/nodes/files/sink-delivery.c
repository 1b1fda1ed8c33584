#include "engine/nodes/files/sink-delivery.h"

#include "engine/nodes/files/sink-writer.h"

struct _PlaitDelivery
{
  PlaitDestination *destination;
  GArray *portions;
  GError **error;

  /* The present file, or NULL, and the places of its portions. */
  PlaitSinkWriter *writer;
  guint file_start;
  guint file_end;

  guint place;
  gboolean is_in_portion;
};

/* For adding a workbook's own parts. */
typedef struct
{
  PlaitSinkWriter *writer;
  PlaitStage *stage;
} Parts;

PlaitDelivery *
plait_delivery_new (PlaitDestination *destination, GArray *portions, GError **error)
{
  PlaitDelivery *delivery = g_new0 (PlaitDelivery, 1);

  delivery->destination = destination;
  delivery->portions = portions;
  delivery->error = error;
  return delivery;
}

void
plait_delivery_free (PlaitDelivery *delivery)
{
  g_clear_pointer (&delivery->writer, plait_sink_writer_free);
  g_array_unref (delivery->portions);
  g_free (delivery);
}

static const PlaitPortion *
get_portion (const PlaitDelivery *delivery, guint place)
{
  return &g_array_index (delivery->portions, PlaitPortion, place);
}

static PlaitSheetPlan
plan_sheet (const PlaitPortion *portion)
{
  return (PlaitSheetPlan){ portion->sheet, portion->records->encoder, portion->count };
}

static void
add_part (const char *name, PlaitSpan content, gpointer data)
{
  const Parts *parts = data;

  plait_sink_writer_begin_part (parts->writer, parts->stage, name);
  plait_sink_writer_add_text (parts->writer, content);
}

static void
begin_book (PlaitDelivery *delivery, PlaitStage *stage, const PlaitPortion *portions, guint count)
{
  g_autofree PlaitSheetPlan *sheets = g_new (PlaitSheetPlan, count);

  for (guint i = 0; i < count; i++)
    sheets[i] = plan_sheet (&portions[i]);
  portions->records->book->begin_book (sheets, count, add_part,
                                       &(Parts){ delivery->writer, stage });
}

static void
begin_file (PlaitDelivery *delivery, PlaitStage *stage)
{
  const PlaitPortion *first = get_portion (delivery, delivery->place);
  guint count = 1;

  while (delivery->place + count < delivery->portions->len &&
         g_str_equal (first[count].path, first->path))
    count++;

  PlaitFileTarget *target = plait_destination_open (delivery->destination, stage, first, count,
                                                    delivery->error);
  if (target == NULL)
    return;

  /* A value that ends in .gz is only a name. */
  gboolean is_gzip = plait_path_is_gzip (plait_destination_get_path (delivery->destination));

  delivery->writer = plait_sink_writer_new (target, is_gzip, delivery->error);
  delivery->file_start = delivery->place;
  delivery->file_end = delivery->place + count;
  if (first->records->book != NULL)
    begin_book (delivery, stage, first, count);
}

static void
begin_portion (PlaitDelivery *delivery, PlaitStage *stage)
{
  const PlaitPortion *portion = get_portion (delivery, delivery->place);
  PlaitSinkRecords *records = portion->records;
  g_autoptr (GString) text = g_string_new (NULL);

  if (records->book != NULL)
    {
      PlaitSheetPlan sheet = plan_sheet (portion);
      g_autofree char *part =
          records->book->begin_sheet (&sheet, delivery->place - delivery->file_start, text);

      plait_sink_writer_begin_part (delivery->writer, stage, part);
      records->encoder->n_records = 0;
    }
  else if (!plait_sink_records_renew_encoder (records, text, delivery->error))
    {
      return;
    }

  plait_sink_writer_add_text (delivery->writer, plait_span_of_string (text));
  delivery->is_in_portion = TRUE;
}

/* An encoder counts what it has altered in all files, so only its last warning is given. */
static void
end_portion (PlaitDelivery *delivery, PlaitStage *stage)
{
  const PlaitWriter *encoder = get_portion (delivery, delivery->place++)->records->encoder;
  const PlaitWriterType *type = encoder->format->writer;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *warning = type->finish != NULL ? type->finish (encoder, text) : NULL;

  plait_sink_writer_add_text (delivery->writer, plait_span_of_string (text));
  if (warning != NULL && delivery->place == delivery->portions->len)
    plait_stage_warn (stage, "%s", warning);
  delivery->is_in_portion = FALSE;
}

gboolean
plait_delivery_catch_up (PlaitDelivery *delivery, PlaitStage *stage)
{
  return delivery->writer == NULL || plait_sink_writer_catch_up (delivery->writer, stage);
}

gboolean
plait_delivery_takes_records (const PlaitDelivery *delivery)
{
  return delivery->is_in_portion;
}

void
plait_delivery_add (PlaitDelivery *delivery, PlaitStage *stage, PlaitBatch *batch)
{
  plait_sink_writer_add_records (delivery->writer, stage,
                                 get_portion (delivery, delivery->place)->records->encoder, batch);
}

/* Returns whether the portion had any records left. */
static gboolean
unspool (PlaitDelivery *delivery, PlaitStage *stage)
{
  const PlaitPortion *portion = get_portion (delivery, delivery->place);
  guint64 n_written = portion->records->encoder->n_records;

  if (n_written >= portion->count)
    return FALSE;

  g_autoptr (PlaitBatch) batch = plait_portion_read (portion, n_written, delivery->error);

  if (batch != NULL)
    plait_delivery_add (delivery, stage, batch);
  return TRUE;
}

PlaitStep
plait_delivery_step (PlaitDelivery *delivery, PlaitStage *stage)
{
  if (delivery->is_in_portion && unspool (delivery, stage))
    return PLAIT_STEP_AGAIN;
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if (delivery->writer == NULL && delivery->place == delivery->portions->len)
    return PLAIT_STEP_DONE;

  if (delivery->is_in_portion)
    end_portion (delivery, stage);
  else if (delivery->writer == NULL)
    begin_file (delivery, stage);
  else if (delivery->place < delivery->file_end)
    begin_portion (delivery, stage);
  else if (plait_sink_writer_finish (delivery->writer, stage))
    g_clear_pointer (&delivery->writer, plait_sink_writer_free);
  return PLAIT_STEP_AGAIN;
}
