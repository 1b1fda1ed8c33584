#include "engine/formats/xlsx-packing.h"

#include <stdatomic.h>

/* The caller and the thread each hold a reference. */
struct _PlaitXlsxPacking
{
  PlaitXlsxWriter *writer;
  GThread *thread;
  atomic_bool is_done; /* Until then, the rest is the thread's. */
  GBytes *packed;
  GError *error;
};

static void
clear_packing (gpointer data)
{
  PlaitXlsxPacking *packing = data;

  g_clear_pointer (&packing->packed, g_bytes_unref);
  g_clear_error (&packing->error);
}

static gpointer
pack (gpointer data)
{
  PlaitXlsxPacking *packing = data;

  packing->packed = plait_xlsx_writer_finish (packing->writer, &packing->error);
  g_clear_pointer (&packing->writer, plait_xlsx_writer_free);
  packing->is_done = TRUE;
  g_atomic_rc_box_release_full (packing, clear_packing);
  return NULL;
}

PlaitXlsxPacking *
plait_xlsx_packing_start (PlaitXlsxWriter *writer)
{
  PlaitXlsxPacking *packing = g_atomic_rc_box_new0 (PlaitXlsxPacking);

  packing->writer = writer;
  packing->thread = g_thread_new ("workbook", pack, g_atomic_rc_box_acquire (packing));
  return packing;
}

void
plait_xlsx_packing_free (PlaitXlsxPacking *packing)
{
  if (packing->is_done)
    g_thread_join (packing->thread);
  else
    g_thread_unref (packing->thread);
  g_atomic_rc_box_release_full (packing, clear_packing);
}

gboolean
plait_xlsx_packing_is_done (PlaitXlsxPacking *packing)
{
  return packing->is_done;
}

GBytes *
plait_xlsx_packing_take (PlaitXlsxPacking *packing, GError **error)
{
  if (packing->error != NULL)
    g_propagate_error (error, g_steal_pointer (&packing->error));
  return g_steal_pointer (&packing->packed);
}
