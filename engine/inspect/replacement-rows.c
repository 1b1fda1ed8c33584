#include "engine/inspect/replacement-rows.h"

typedef struct
{
  GChecksum *sum;
  gint64 n_left;
} FirstRows;

static void
drop (PlaitNode **node, const char *name)
{
  plait_node_replace (node, plait_node_with_setting (*node, name, PLAIT_ABSENT));
}

/* A setting that the file's format lacks has no count. */
static gint64
get_count (const PlaitNode *node, const char *name)
{
  return plait_config_find (&node->config, name) != NULL
             ? plait_config_get_count (&node->config, name, 0)
             : 0;
}

/* The columns as the file's own header names them, or NULL. */
static PlaitColumnSamples *
read_header (const PlaitReadingContext *context, const PlaitNode *source)
{
  g_autoptr (PlaitNode) unnamed =
      source != NULL ? plait_node_with_setting (source, "column_names", PLAIT_ABSENT) : NULL;

  return unnamed != NULL ? plait_column_samples_new_lenient (context, unnamed) : NULL;
}

static gboolean
has_known_name (const PlaitColumnSamples *header, const PlaitColumnSamples *old, GHashTable *wanted)
{
  for (guint i = 0; header != NULL && i < header->list->len; i++)
    {
      const char *name = ((const PlaitColumnSample *) header->list->pdata[i])->name;
      g_autofree char *key = g_utf8_casefold (name, -1);

      if (g_hash_table_contains (wanted, key) || plait_column_samples_find (old, name) != NULL)
        return TRUE;
    }

  return FALSE;
}

/* Without a name that is known there, the row that they lead to may be a record. */
static void
forget_top (PlaitNode **node)
{
  g_autofree char *range = plait_config_dup_text (&(*node)->config, "range");

  if (get_count (*node, "header_row") > 1)
    drop (node, "header_row");
  if (get_count (*node, "header_rows") > 1)
    drop (node, "header_rows");
  if (range != NULL && strchr (range, ':') != NULL)
    drop (node, "range");
}

/* Whether none of the @old columns has moved. One that is renamed in its place has not. */
static gboolean
keeps_places (const PlaitColumnSamples *header, const PlaitColumnSamples *old)
{
  for (guint i = 0; old != NULL && i < header->list->len; i++)
    {
      const PlaitColumnSample *column = header->list->pdata[i];
      const PlaitColumnSample *before = plait_column_samples_find (old, column->name);

      if (before != NULL && before->place != column->place)
        return FALSE;
    }

  return old != NULL && old->list->len == header->list->len;
}

static gboolean
add_row (PlaitSpan record, const PlaitColumns *columns, gpointer data)
{
  FirstRows *rows = data;

  for (PlaitJsonIter iter = plait_json_iter (record); plait_json_iter_next (&iter);)
    g_checksum_update (rows->sum, (const guchar *) iter.value.data, (gssize) iter.value.len);
  return --rows->n_left > 0;
}

/* A checksum of the cells that @source skips under its header, or NULL. */
static char *
sum_skipped_rows (const PlaitReadingContext *context, const PlaitNode *source)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (PlaitNode) node = plait_source_without_kinds (source);
  FirstRows rows = { sum, get_count (source, "skip_rows") };

  drop (&node, "skip_rows");
  plait_node_replace (&node, plait_node_with_setting (node, "footer_rows", PLAIT_SPAN ("0")));
  return plait_read_source (context, node, add_row, &rows) == PLAIT_READING_DONE
             ? g_strdup (g_checksum_get_string (sum))
             : NULL;
}

static gboolean
skips_the_same (const PlaitReadingContext *context, const PlaitNode *source, const PlaitNode *old)
{
  g_autofree char *before = old != NULL ? sum_skipped_rows (context, old) : NULL;
  g_autofree char *now = before != NULL ? sum_skipped_rows (context, source) : NULL;

  return now != NULL && g_str_equal (now, before);
}

PlaitNode *
plait_source_fit_rows (const PlaitReadingContext *context,
                       PlaitNode *source,
                       const PlaitNode *old,
                       GHashTable *wanted)
{
  PlaitNode *node = plait_node_ref (source);

  if (get_count (node, "footer_rows") > 0)
    drop (&node, "footer_rows");

  g_autoptr (PlaitColumnSamples) old_header = read_header (context, old);
  g_autoptr (PlaitColumnSamples) header = read_header (context, node);

  if (!has_known_name (header, old_header, wanted))
    {
      forget_top (&node);
      g_clear_pointer (&header, plait_column_samples_free);
      header = read_header (context, node);
    }

  if (header != NULL && !keeps_places (header, old_header))
    drop (&node, "column_names");
  if (get_count (node, "skip_rows") > 0 && !skips_the_same (context, node, old))
    drop (&node, "skip_rows");
  return node;
}
