#include "engine/base/error.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"

GQuark
plait_error_quark (void)
{
  return g_quark_from_static_string ("plait-error-quark");
}

void
plait_set_record_size_error (GError **error)
{
  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
                       _ ("It would make a record past the limit of 1 GiB. Let the rows leave as "
                          "records of their own, not gathered into one."));
}

gboolean
plait_check_column_count (gsize count, GError **error)
{
  if (count <= PLAIT_MAX_COLUMNS)
    return TRUE;

  g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_LIMIT,
               _ ("The table would pass the limit of %d columns. Keep fewer fields first."),
               PLAIT_MAX_COLUMNS);
  return FALSE;
}
