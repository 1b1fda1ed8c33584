#include "engine/expr/date-precedent.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"

void
plait_date_precedent_clear (PlaitDatePrecedent *precedent)
{
  for (guint i = 0; i < G_N_ELEMENTS (precedent->examples); i++)
    {
      g_free (precedent->examples[i][0]);
      g_free (precedent->examples[i][1]);
    }
}

static gboolean
set_conflict_error (const PlaitDate *date, PlaitSpan text, const char *earlier, GError **error)
{
  g_autofree char *shown = plait_message_excerpt (text);

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      date->order == PLAIT_DATE_MONTH_FIRST
          ? _ ("“%s” has the month first, but the earlier “%s” has the day first. "
               "Correct the dates, or give each its format, as in %s.")
          : _ ("“%s” has the day first, but the earlier “%s” has the month first. "
               "Correct the dates, or give each its format, as in %s."),
      shown, earlier, "date(x, '%d/%m/%Y')");
}

gboolean
plait_date_precedent_check (PlaitDatePrecedent *precedent,
                            const PlaitDate *date,
                            PlaitSpan text,
                            gboolean is_in_turn,
                            GError **error)
{
  char **examples = precedent->examples[date->is_dotted];
  gboolean is_month_first = date->order == PLAIT_DATE_MONTH_FIRST;

  if (date->order == PLAIT_DATE_ANY_ORDER ||
      g_atomic_pointer_get (&examples[is_month_first]) != NULL)
    return TRUE;

  const char *contrary = g_atomic_pointer_get (&examples[!is_month_first]);

  if (contrary != NULL)
    return set_conflict_error (date, text, contrary, error);

  if (is_in_turn)
    g_atomic_pointer_set (&examples[is_month_first], plait_message_excerpt (text));
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, "");
  return is_in_turn;
}
