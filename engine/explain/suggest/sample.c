#include "engine/explain/suggest/sample.h"

#include "engine/record/path.h"

#define MAX_ROWS 20000
#define MAX_BYTES ((gsize) 4 << 20)

#define MAX_WRAPPED 4
#define MAX_WRAPPING_DEPTH 3

PlaitSample *
plait_sample_new (const char *name)
{
  PlaitSample *sample = g_new0 (PlaitSample, 1);

  sample->name = g_strdup (name);
  sample->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
  return sample;
}

void
plait_sample_free (PlaitSample *sample)
{
  g_free (sample->name);
  g_free (sample->rows_path);
  g_ptr_array_unref (sample->batches);
  g_free (sample);
}

static gboolean
admit (PlaitSample *sample, PlaitSpan row)
{
  sample->is_full = sample->n_rows == MAX_ROWS || sample->n_bytes >= MAX_BYTES;
  if (sample->is_full)
    return FALSE;

  sample->n_rows++;
  sample->n_bytes += row.len;
  return TRUE;
}

void
plait_sample_add (PlaitSample *sample, PlaitBatch *rows)
{
  guint count = 0;

  while (count < rows->n_records && admit (sample, plait_batch_get (rows, count)))
    count++;
  if (count > 0)
    g_ptr_array_add (sample->batches, plait_batch_slice (rows, 0, count));
}

static PlaitSample *
sample_array (PlaitSpan array, const char *name, const char *path)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  PlaitSample *sample = plait_sample_new (name);
  PlaitJsonIter iter = plait_json_iter (array);

  while (plait_json_iter_next (&iter) && admit (sample, iter.value))
    plait_batch_builder_add (builder, iter.value);

  sample->rows_path = g_strdup (path);
  g_ptr_array_add (sample->batches, plait_batch_builder_finish (builder));
  return sample;
}

static void
find_arrays (PlaitSpan object, const char *prefix, guint depth, GPtrArray *samples)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitJsonIter iter = plait_json_iter (object);

  while (iter.has_names && samples->len < MAX_WRAPPED && plait_json_iter_next (&iter))
    {
      /* No path can name a field with a NUL in its name. */
      if (plait_span_holds_nul (plait_json_text (iter.name, scratch)))
        continue;

      g_autofree char *name = plait_json_dup_text (iter.name);
      g_autofree char *step = plait_path_quote_name (name);
      g_autofree char *path = g_strconcat (prefix, depth > 1 ? "." : "", step, NULL);

      if (plait_json_kind (plait_json_element (iter.value, 0)) == PLAIT_KIND_OBJECT)
        g_ptr_array_add (samples, sample_array (iter.value, name, path));
      else if (depth < MAX_WRAPPING_DEPTH)
        find_arrays (iter.value, path, depth + 1, samples);
    }
}

void
plait_sample_list_wrapped (const PlaitSample *sample, GPtrArray *samples)
{
  if (sample->n_rows == 1 && !sample->is_full)
    find_arrays (plait_batch_get (sample->batches->pdata[0], 0), "", 1, samples);
}
