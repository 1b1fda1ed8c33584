#include "engine/nodes/shape/pivot/headings.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/record/order.h"

/* It is data, so it is the same in every language. */
#define BLANK_NAME "(blank)"

PlaitHeadings *
plait_headings_new (const PlaitPath *path, const char *const *key_names)
{
  PlaitHeadings *headings = g_new (PlaitHeadings, 1);

  *headings = (PlaitHeadings){ .names = plait_batch_builder_new (0),
                               .path = path,
                               .key_names = key_names,
                               .keys = plait_names_new (),
                               .values = plait_batch_builder_new (0) };
  return headings;
}

void
plait_headings_free (PlaitHeadings *headings)
{
  g_free (headings->places);
  g_free (headings->clash);
  plait_batch_builder_free (headings->names);
  plait_names_free (headings->keys);
  plait_batch_builder_free (headings->values);
  g_free (headings);
}

static gboolean
check_size (const PlaitHeadings *headings, GError **error)
{
  if (headings->values->text->len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_set_record_size_error (error);
      return FALSE;
    }

  if (headings->count + g_strv_length ((GStrv) headings->key_names) <= PLAIT_MAX_COLUMNS)
    return TRUE;

  g_autofree char *field = plait_message_excerpt (plait_span_of_text (headings->path->text));
  g_autofree char *limit = plait_count_to_text (PLAIT_MAX_COLUMNS);

  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("“%s” has so many different values that the table would have more than %s columns, which is the limit. Set ‘names_from’ to a field with fewer, or put this one in ‘by’."),
      field, limit);
}

gboolean
plait_headings_add (PlaitHeadings *headings,
                    const PlaitBatch *batch,
                    const PlaitSpan *keys,
                    guint *columns,
                    GError **error)
{
  plait_names_add_many (headings->keys, keys, batch->n_records, columns);
  for (guint i = 0; i < batch->n_records; i++)
    if (columns[i] == headings->count)
      {
        PlaitSpan value = plait_path_read (headings->path, plait_batch_get (batch, i));

        plait_batch_builder_add (headings->values,
                                 plait_json_is_blank (value) ? PLAIT_SPAN ("null") : value);
        headings->count++;
      }

  return check_size (headings, error);
}

/* Returns the columns' numbers in order, for the caller to free. */
static gsize *
sort_values (const PlaitHeadings *headings, const PlaitColumnType *type)
{
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (headings->count);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < headings->count; i++)
    {
      plait_order_append_key (plait_batch_builder_get (headings->values, i), type,
                              PLAIT_ORDER_ASCENDING, scratch, keys->bytes);
      plait_span_list_end_item (keys);
    }

  return plait_order_sort_keys (keys->items, headings->count, NULL);
}

static PlaitSpan
get_stem (const PlaitHeadings *headings, gsize column, GString *scratch)
{
  PlaitSpan value = plait_batch_builder_get (headings->values, (guint) column);

  return plait_json_is_blank (value) ? PLAIT_SPAN (BLANK_NAME) : plait_json_text (value, scratch);
}

void
plait_headings_arrange (PlaitHeadings *headings, const PlaitColumnType *type)
{
  g_autofree gsize *order = sort_values (headings, type);
  g_autofree gboolean *clashes = g_new0 (gboolean, headings->count);
  g_autoptr (PlaitNames) used = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; headings->key_names[i] != NULL; i++)
    plait_names_add (used, plait_span_of_text (headings->key_names[i]));

  /* All take their own names first, so that a numbered one displaces none. */
  for (guint place = 0; place < headings->count; place++)
    {
      guint n_used = plait_names_get_count (used);

      clashes[place] = plait_names_add (used, get_stem (headings, order[place], scratch)) < n_used;
    }

  headings->places = g_new (guint, headings->count);
  for (guint place = 0; place < headings->count; place++)
    {
      PlaitSpan name = get_stem (headings, order[place], scratch);

      if (clashes[place] && headings->clash == NULL)
        headings->clash = plait_span_dup (name);
      if (clashes[place])
        name = plait_names_get (used, plait_names_add_unique (used, name, "_"));
      plait_build_text (headings->names->text, name);
      plait_batch_builder_end_record (headings->names);
      headings->places[order[place]] = place;
    }
}
