#include "ui/table/column-request.h"

PlaitColumnRequest *
plait_column_request_new (PlaitListing *listing, const GPtrArray *columns)
{
  PlaitColumnRequest *request = g_new0 (PlaitColumnRequest, 1);

  request->listing = plait_listing_ref (listing);
  request->numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < columns->len; i++)
    {
      guint number = (guint) plait_column_list_find (listing->columns, columns->pdata[i]);

      g_array_append_val (request->numbers, number);
    }

  return request;
}

void
plait_column_request_free (PlaitColumnRequest *request)
{
  plait_listing_unref (request->listing);
  g_array_unref (request->numbers);
  g_free (request->search);
  g_clear_pointer (&request->tables, g_ptr_array_unref);
  g_free (request);
}
