/* Starts readers' messages with the file and the line, and has those that all formats share. */
#include "engine/formats/reader-type.h"

#include "engine/base/message.h"
#include "engine/formats/encodings.h"

static char *
name_input (const PlaitReader *reader)
{
  if (reader->name == NULL)
    return g_strdup (_ ("The text"));
  if (g_str_equal (reader->name, "-"))
    return g_strdup (_ ("Standard input"));

  g_autofree char *shown = plait_message_escape (plait_span_of_text (reader->name));
  return g_strdup_printf (_ ("“%s”"), shown);
}

char *
plait_reader_describe (const PlaitReader *reader)
{
  g_autofree char *input = name_input (reader);

  if (reader->sheet == NULL)
    return g_steal_pointer (&input);

  g_autofree char *sheet = plait_message_excerpt (plait_span_of_text (reader->sheet));
  /* Translators: a workbook, and a sheet in it. */
  return g_strdup_printf (_ ("%s, sheet “%s”"), input, sheet);
}

char *
plait_reader_name_line (const PlaitReader *reader, guint64 line)
{
  return g_strdup_printf (reader->format->reader->counts_rows ? _ ("row %ju") : _ ("line %ju"),
                          (uintmax_t) line);
}

char *
plait_reader_say (const PlaitReader *reader, guint64 line, const char *sentences)
{
  g_autofree char *input = plait_reader_describe (reader);

  if (line == 0)
    /* Translators: a file, then sentences about it. */
    return g_strdup_printf (_ ("%s: %s"), input, sentences);
  if (reader->format->reader->counts_rows)
    /* Translators: a workbook, a row in it, then sentences about that row. */
    return g_strdup_printf (_ ("%s, row %ju: %s"), input, (uintmax_t) line, sentences);
  /* Translators: a file, a line in it, then sentences about that line. */
  return g_strdup_printf (_ ("%s, line %ju: %s"), input, (uintmax_t) line, sentences);
}

PlaitProblem *
plait_reader_warn (PlaitReader *reader, guint64 line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *sentences = g_strdup_vprintf (format, args);
  va_end (args);
  g_queue_push_tail (&reader->warnings,
                     plait_problem_new (NULL, plait_reader_say (reader, line, sentences)));
  return g_queue_peek_tail (&reader->warnings);
}

PlaitCut
plait_reader_set_error (const PlaitReader *reader,
                        GError **error,
                        PlaitError code,
                        guint64 line,
                        const char *format,
                        ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *sentences = g_strdup_vprintf (format, args);
  g_autofree char *message = plait_reader_say (reader, line, sentences);
  va_end (args);
  g_set_error_literal (error, PLAIT_ERROR, code, message);
  return PLAIT_CUT_FAILED;
}

PlaitCut
plait_reader_fail_with (const PlaitReader *reader, const GError *cause, GError **error)
{
  plait_reader_set_error (reader, error, cause->code, 0, "%s", cause->message);
  plait_error_add_answers (error, plait_error_get_answers (cause));
  return PLAIT_CUT_FAILED;
}

PlaitCut
plait_reader_refuse_byte (const PlaitReader *reader,
                          PlaitSpan text,
                          const char *bad,
                          guint64 line,
                          GError **error)
{
  g_autoptr (GPtrArray) answers = NULL;

  if (plait_encoding_is_utf8 (reader->encoding))
    {
      plait_reader_set_error (
          reader, error, PLAIT_ERROR_DATA, line,
          _ ("These bytes are not UTF-8 text. Set ‘encoding’ to the one that the file was saved in, "
             "such as “windows-1252”."));
      plait_offer_encodings (&answers, text, bad);
    }
  else
    {
      /* The file's own bytes are gone. Reading it as UTF-8 brings them back, with the choices. */
      plait_reader_set_error (
          reader, error, PLAIT_ERROR_DATA, line,
          _ ("These bytes are not %s text. Set ‘encoding’ to the one that the file was saved in."),
          reader->encoding);
      plait_answers_add (&answers, _ ("Go Back to UTF-8"), "{\"encoding\":null}");
    }

  plait_error_add_answers (error, answers);
  return PLAIT_CUT_FAILED;
}

gboolean
plait_reader_check_text (const PlaitReader *reader,
                         PlaitSpan text,
                         PlaitPlace place,
                         GError **error)
{
  const char *bad = plait_text_find_bad_byte (text);

  if (bad == NULL)
    return TRUE;

  plait_place_advance (&place, plait_span_between (text.data, bad));
  plait_reader_refuse_byte (reader, text, bad, place.line, error);
  return FALSE;
}

PlaitCut
plait_reader_refuse_long_record (const PlaitReader *reader, guint64 line, GError **error)
{
  return plait_reader_set_error (
      reader, error, PLAIT_ERROR_LIMIT, line,
      _ ("A record is longer than the limit of 1 GiB. Check the format, and look for a quote "
         "that is never closed."));
}

char *
plait_reader_describe_short_rows (const PlaitReader *reader, guint64 count, guint64 line)
{
  g_autofree char *sentence = g_strdup_printf (
      ngettext ("%ju row has fewer cells than the header, and lacks its last fields.",
                "%ju rows, from this one on, have fewer cells than the header, and lack their last "
                "fields.",
                count),
      (uintmax_t) count);

  return plait_reader_say (reader, line, sentence);
}
