#include "engine/base/error.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"

typedef struct
{
  PlaitRemedies remedies;
  GPtrArray *answers;
  char *clue;
} PlaitErrorPrivate;

static void
plait_error_private_init (PlaitErrorPrivate *extra)
{
  *extra = (PlaitErrorPrivate){ 0 };
}

static void
plait_error_private_copy (const PlaitErrorPrivate *from, PlaitErrorPrivate *to)
{
  *to = (PlaitErrorPrivate){ from->remedies, plait_answers_copy (from->answers),
                             g_strdup (from->clue) };
}

static void
plait_error_private_clear (PlaitErrorPrivate *extra)
{
  g_clear_pointer (&extra->answers, g_ptr_array_unref);
  g_free (extra->clue);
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

void
plait_error_add_answers (GError **error, const GPtrArray *answers)
{
  g_return_if_fail (error == NULL || (*error != NULL && (*error)->domain == PLAIT_ERROR));

  if (error == NULL || answers == NULL)
    return;

  PlaitErrorPrivate *extra = plait_error_get_private (*error);

  if (extra->answers == NULL)
    extra->answers = plait_answers_copy (answers);
  else
    g_ptr_array_extend_and_steal (extra->answers, plait_answers_copy (answers));
}

void
plait_error_take_clue (GError **error, char *clue)
{
  g_return_if_fail (error == NULL || (*error != NULL && (*error)->domain == PLAIT_ERROR));

  char **kept = error != NULL ? &plait_error_get_private (*error)->clue : NULL;

  g_free (kept != NULL ? *kept : clue);
  if (kept != NULL)
    *kept = clue;
}

const char *
plait_error_get_clue (const GError *error)
{
  return error->domain == PLAIT_ERROR ? plait_error_get_private (error)->clue : NULL;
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
