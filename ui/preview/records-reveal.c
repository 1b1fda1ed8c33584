/* Keeps the columns that a dialog is making in view. */
#include "ui/preview/records-private.h"

#define NONE (-1)

static int
find_named (const PlaitColumnList *columns, GStrv names)
{
  int found = NONE;

  for (guint i = 0; names[i] != NULL && found == NONE; i++)
    found = plait_column_list_find (columns, &(PlaitColumn){ .name = names[i] });
  return found;
}

/* Sets the first and the last column to show, or else NONE. */
static void
find_made (const PlaitColumnList *columns, GStrv names, int *first, int *last)
{
  *first = *last = find_named (columns, names);
  if (*first != NONE)
    return;

  for (int i = 0; i < (int) plait_column_list_get_count (columns); i++)
    if (plait_column_list_get (columns, (guint) i)->input > 0)
      {
        *first = *first == NONE ? i : *first;
        *last = i;
      }
}

/* It scrolls only when they are elsewhere than before, so as not to undo the user's scrolling. */
void
plait_records_view_follow_made (PlaitRecordsView *self)
{
  const PlaitPage *page = plait_grid_get_page (self->grid);
  const PlaitListing *listing = page != NULL ? page->listing : NULL;
  int first = NONE;
  int last = NONE;

  if (self->made_names == NULL)
    return;

  if (listing != NULL && !listing->query.as_json && !listing->records->is_input &&
      listing->records->port->role == PLAIT_PORT_MAIN)
    find_made (listing->columns, self->made_names, &first, &last);
  if (first == self->made_column)
    return;

  gint64 line = (gint64) plait_grid_get_selection (self->grid).line;

  self->made_column = first;
  if (first == NONE)
    return;

  plait_grid_move_cursor (self->grid, line, last, FALSE);
  plait_grid_move_cursor (self->grid, line, first, FALSE);
}

void
plait_records_view_reveal (PlaitRecordsView *self, const char *const *names)
{
  g_return_if_fail (PLAIT_IS_RECORDS_VIEW (self) && names != NULL);

  if (self->made_names == NULL)
    self->made_column = NONE;
  g_strfreev (self->made_names);
  self->made_names = g_strdupv ((GStrv) names);
  plait_records_view_follow_made (self);
}
