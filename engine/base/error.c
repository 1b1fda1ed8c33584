#include "engine/base/error.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"

typedef struct
{
  PlaitRemedies remedies;
  GPtrArray *answers;
} PlaitErrorPrivate;

static void
plait_error_private_init (PlaitErrorPrivate *extra)
{
  *extra = (PlaitErrorPrivate){ 0 };
}

static void
plait_error_private_copy (const PlaitErrorPrivate *from, PlaitErrorPrivate *to)
{
  *to = (PlaitErrorPrivate){ from->remedies, plait_answers_copy (from->answers) };
}

static void
plait_error_private_clear (PlaitErrorPrivate *extra)
{
  g_clear_pointer (&extra->answers, g_ptr_array_unref);
}

G_DEFINE_EXTENDED_ERROR (PlaitError, plait_error)

void
plait_error_add_remedy (GError **error, PlaitRemedy remedy)
{
  g_return_if_fail (error == NULL || (*error != NULL && (*error)->domain == PLAIT_ERROR));

  if (error != NULL)
    plait_remedies_add (&plait_error_get_private (*error)->remedies, remedy, &(*error)->message);
}

PlaitRemedies
plait_error_get_remedies (const GError *error)
{
  return error->domain == PLAIT_ERROR ? plait_error_get_private (error)->remedies
                                      : (PlaitRemedies){ 0 };
}

void
plait_error_add_answer (GError **error, const char *label, const char *settings)
{
  g_return_if_fail (error == NULL || (*error != NULL && (*error)->domain == PLAIT_ERROR));

  if (error != NULL)
    plait_answers_add (&plait_error_get_private (*error)->answers, label, settings);
}

const GPtrArray *
plait_error_get_answers (const GError *error)
{
  return error->domain == PLAIT_ERROR ? plait_error_get_private (error)->answers : NULL;
}

gboolean
plait_set_error (GError **error, PlaitError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (PLAIT_ERROR, code, format, args));
  va_end (args);
  return FALSE;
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

  return plait_set_error (
      error, PLAIT_ERROR_LIMIT,
      _ ("The table would pass the limit of %d columns. Keep fewer fields first."),
      PLAIT_MAX_COLUMNS);
}
