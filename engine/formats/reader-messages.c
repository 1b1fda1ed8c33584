/* Starts readers' messages with the file and the line, and has those that all formats share. */
#include "engine/formats/reader-type.h"

#include "engine/base/message.h"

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

void
plait_reader_warn (PlaitReader *reader, guint64 line, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *sentences = g_strdup_vprintf (format, args);
  va_end (args);
  g_queue_push_tail (&reader->warnings, plait_reader_say (reader, line, sentences));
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
  return plait_reader_set_error (reader, error, cause->code, 0, "%s", cause->message);
}

gboolean
plait_reader_check_text (const PlaitReader *reader,
                         PlaitSpan text,
                         PlaitPlace place,
                         GError **error)
{
  const char *bad = plait_text_find_bad_byte (text);
  const char *encoding = reader->encoding;

  if (bad == NULL)
    return TRUE;

  plait_place_advance (&place, plait_span_between (text.data, bad));
  if (plait_encoding_is_utf8 (encoding))
    plait_reader_set_error (
        reader, error, PLAIT_ERROR_DATA, place.line,
        _ ("These bytes are not UTF-8 text. Set ‘encoding’ to the one that the file was saved in, "
           "such as “windows-1252”."));
  else
    plait_reader_set_error (
        reader, error, PLAIT_ERROR_DATA, place.line,
        _ ("These bytes are not %s text. Set ‘encoding’ to the one that the file was saved in."),
        encoding);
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
