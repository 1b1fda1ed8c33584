/* Writes JSON. With neither of its settings, that is JSON Lines. */
#include "engine/formats/json/json.h"
#include "engine/formats/writer.h"

typedef struct
{
  gboolean array;
  gboolean pretty;
} JsonWriter;

static gboolean
json_start (PlaitWriter *writer, const PlaitConfig *config, PlaitWriting *out, GError **error)
{
  JsonWriter *self = writer->state;

  self->array = plait_config_get_flag (config, "array");
  self->pretty = plait_config_get_flag (config, "pretty");
  writer->keeps_lines = !self->array && !self->pretty;
  if (self->array)
    g_string_append_c (out->text, '[');
  return TRUE;
}

static gboolean
json_write (const PlaitWriter *writer, PlaitWriting *out, GError **error)
{
  const JsonWriter *self = writer->state;

  while (plait_writer_next (writer, out))
    {
      if (self->array && out->number > 1)
        g_string_append_c (out->text, ',');
      if (self->array && self->pretty)
        plait_append (out->text, PLAIT_SPAN ("\n  "));

      if (self->pretty)
        plait_build_pretty (out->text, out->record, self->array ? 1 : 0);
      else
        plait_append (out->text, out->record);

      if (!self->array)
        g_string_append_c (out->text, '\n');
    }

  return TRUE;
}

static char *
json_finish (const PlaitWriter *writer, GString *out)
{
  const JsonWriter *self = writer->state;

  if (self->array)
    g_string_append (out, self->pretty && writer->n_records > 0 ? "\n]\n" : "]\n");
  return NULL;
}

const PlaitWriterType plait_json_writer_type = {
  .state_size = sizeof (JsonWriter),
  .start = json_start,
  .write = json_write,
  .finish = json_finish,
};
