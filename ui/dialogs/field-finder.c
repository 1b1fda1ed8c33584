#include "ui/dialogs/field-finder.h"

#include "engine/inspect/step-fields.h"
#include "ui/document/background-task.h"

/* One output port's records. */
typedef struct
{
  PlaitResult *result;
  char *port;
  gboolean is_final;
} Stream;

typedef struct
{
  PlaitFieldFinder *finder;
  char *name;
  PlaitFields *fields;
  GArray *streams; /* The Streams that were searched last, or are being searched. */
  GCancellable *searching;

  /* For the fields that the first steps of a list make of the port's; else NULL and 0. */
  const PlaitSetting *list;
  guint n_steps;
  PlaitNode *tried; /* With those steps, as they were searched last. */
} PortFields;

typedef struct
{
  PlaitPreview *preview;
  PlaitNode *node;
} Trial;

struct PlaitFieldFinder
{
  PlaitPreviewer *previewer;
  char *id;
  GHashTable *ports; /* The PortFields that were asked about, as "PORT" or "PORT.N_STEPS". */
  void (*changed) (gpointer data);
  gpointer data;
};

static void search_ports (PlaitFieldFinder *self);

static void
stream_clear (gpointer data)
{
  Stream *stream = data;

  plait_result_unref (stream->result);
  g_free (stream->port);
}

static void
port_fields_free (gpointer data)
{
  PortFields *port = data;

  plait_background_task_stop (&port->searching);
  g_clear_pointer (&port->fields, plait_fields_unref);
  g_clear_pointer (&port->streams, g_array_unref);
  g_clear_pointer (&port->tried, plait_node_unref);
  g_free (port->name);
  g_free (port);
}

/* Adds that port if there is anything to learn from it yet. */
static void
add_stream (GArray *streams, PlaitPreview *preview, const char *id, const char *port)
{
  PlaitResult *result = plait_preview_get_result (preview, id);
  PlaitSpool *records = result != NULL ? plait_result_get_records (result, port) : NULL;
  Stream stream;

  if (records == NULL)
    return;

  stream.is_final = plait_result_get_state (result) != PLAIT_RESULT_PENDING;
  if (plait_spool_get_n_records (records) == 0 && plait_result_get_columns (result, port) == NULL)
    return;

  stream.result = plait_result_ref (result);
  stream.port = g_strdup (port);
  g_array_append_val (streams, stream);
}

static GArray *
list_streams (PlaitFieldFinder *self, PlaitPreview *preview, const char *port)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_preview_get_pipeline (preview), self->id);
  GArray *streams = g_array_new (FALSE, FALSE, sizeof (Stream));

  g_array_set_clear_func (streams, stream_clear);
  add_stream (streams, preview, self->id, port);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);

      if (g_str_equal (wire->input, port))
        add_stream (streams, preview, wire->from_node, wire->from_port);
    }

  return streams;
}

static gboolean
streams_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || a->len != b->len)
    return FALSE;

  for (guint i = 0; i < a->len; i++)
    if (g_array_index (a, Stream, i).result != g_array_index (b, Stream, i).result ||
        g_array_index (a, Stream, i).is_final != g_array_index (b, Stream, i).is_final)
      return FALSE;
  return TRUE;
}

static gpointer
find_fields (gpointer data, GCancellable *cancellable, GError **error)
{
  const GArray *streams = data;
  PlaitFields *fields = plait_fields_new ();

  for (guint i = 0; i < streams->len; i++)
    {
      const Stream *stream = &g_array_index (streams, Stream, i);

      /* A spool that cannot be read is the preview's to report; what was read is still offered. */
      plait_fields_add_spool (fields, plait_result_get_records (stream->result, stream->port),
                              NULL);
      plait_fields_add_columns (fields, plait_result_get_columns (stream->result, stream->port));
    }

  return fields;
}

static void
on_searched (gpointer owner, gpointer fields, const GError *error)
{
  PortFields *port = owner;

  if (fields != NULL)
    {
      g_clear_pointer (&port->fields, plait_fields_unref);
      port->fields = fields;
    }
  search_ports (port->finder);
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  plait_preview_unref (trial->preview);
  plait_node_unref (trial->node);
  g_free (trial);
}

static gpointer
try_node (gpointer data, GCancellable *cancellable, GError **error)
{
  const Trial *trial = data;

  return plait_fields_try_node (trial->preview, trial->node, cancellable);
}

static void
try_steps (PortFields *port, PlaitPreview *preview, GArray *streams)
{
  static const PlaitBackgroundTaskType task = { try_node, on_searched, trial_free,
                                                (GDestroyNotify) plait_fields_unref };
  const PlaitNode *whole = plait_pipeline_find_node (plait_preview_get_pipeline (preview),
                                                     port->finder->id);

  for (guint i = 0; i < streams->len; i++)
    if (!g_array_index (streams, Stream, i).is_final)
      return;

  g_autoptr (PlaitNode) node = plait_node_with_first_steps (whole, port->list, port->n_steps);

  if (streams_equal (port->streams, streams) &&
      plait_span_equal (node->config.json, port->tried->config.json))
    return;

  Trial trial = { plait_preview_ref (preview), plait_node_ref (node) };

  g_clear_pointer (&port->streams, g_array_unref);
  g_clear_pointer (&port->tried, plait_node_unref);
  port->streams = g_array_ref (streams);
  port->tried = g_steal_pointer (&node);
  plait_background_task_start (&port->searching, &task, g_memdup2 (&trial, sizeof trial), port);
}

static void
search_port (PlaitFieldFinder *self, PortFields *port)
{
  static const PlaitBackgroundTaskType task = { find_fields, on_searched,
                                                (GDestroyNotify) g_array_unref,
                                                (GDestroyNotify) plait_fields_unref };
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);
  g_autoptr (GArray) streams = NULL;

  if (preview == NULL || port->searching != NULL)
    return;

  streams = list_streams (self, preview, port->name);
  if (streams->len > 0 && port->list != NULL)
    try_steps (port, preview, streams);
  if (streams->len == 0 || port->list != NULL || streams_equal (port->streams, streams))
    return;

  g_clear_pointer (&port->streams, g_array_unref);
  port->streams = g_array_ref (streams);
  plait_background_task_start (&port->searching, &task, g_steal_pointer (&streams), port);
}

static void
search_ports (PlaitFieldFinder *self)
{
  GHashTableIter iter;
  gpointer port;

  g_hash_table_iter_init (&iter, self->ports);
  while (g_hash_table_iter_next (&iter, NULL, &port))
    search_port (self, port);

  self->changed (self->data);
}

PlaitFields *
plait_field_finder_get (PlaitFieldFinder *self,
                        const char *port,
                        const PlaitSetting *list,
                        guint n_steps)
{
  g_autofree char *key = list != NULL ? g_strdup_printf ("%s.%u", port, n_steps) : g_strdup (port);
  PortFields *known = g_hash_table_lookup (self->ports, key);

  if (known == NULL)
    {
      known = g_new (PortFields, 1);
      *known =
          (PortFields){ .finder = self, .name = g_strdup (port), .list = list, .n_steps = n_steps };
      g_hash_table_insert (self->ports, g_steal_pointer (&key), known);
      search_port (self, known);
    }

  return known->fields;
}

static gboolean
is_searching (gpointer name, gpointer port, gpointer data)
{
  return ((PortFields *) port)->searching != NULL;
}

gboolean
plait_field_finder_is_busy (PlaitFieldFinder *self)
{
  return plait_previewer_is_busy (self->previewer) ||
         g_hash_table_find (self->ports, is_searching, NULL) != NULL;
}

PlaitFieldFinder *
plait_field_finder_new (PlaitPreviewer *previewer,
                        const char *id,
                        void (*changed) (gpointer data),
                        gpointer data)
{
  PlaitFieldFinder *self = g_new0 (PlaitFieldFinder, 1);

  self->previewer = previewer;
  self->id = g_strdup (id);
  self->ports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, port_fields_free);
  self->changed = changed;
  self->data = data;
  g_signal_connect_swapped (previewer, "results-changed", G_CALLBACK (search_ports), self);
  return self;
}

void
plait_field_finder_free (PlaitFieldFinder *self)
{
  g_signal_handlers_disconnect_by_data (self->previewer, self);
  g_hash_table_unref (self->ports);
  g_free (self->id);
  g_free (self);
}
