#include "engine/formats/signature.h"

#include "engine/formats/encodings.h"

/* Enough for the longest signature; and in a wide encoding, for nearly any column's name. */
#define SIGNATURE_BYTES 16
#define WIDE_SIGNATURE_BYTES 4096

/* These are kinds of file that no format reads. */
static const PlaitSignature binary_signatures[] = {
  { { PLAIT_MAGIC ("%PDF-") }, N_ ("This is a PDF document. Export its data as CSV or xlsx.") },
  { { PLAIT_MAGIC ("\xD0\xCF\x11\xE0") },
    N_ ("This is an old Excel workbook (.xls), or one with a password. Save it as xlsx without a "
        "password, or as CSV.") },
  { { PLAIT_MAGIC ("\x1F\x8B\x08") }, N_ ("This is packed with gzip. Add “.gz” to its name.") },
  { { PLAIT_MAGIC ("BZh91AY"),
      PLAIT_MAGIC ("\xFD"
                   "7zXZ"),
      PLAIT_MAGIC ("\x28\xB5\x2F\xFD"), PLAIT_MAGIC ("7z\xBC\xAF") },
    N_ ("This is a compressed file of a kind other than gzip. Unpack it first.") },
  { { PLAIT_MAGIC ("\x89PNG"), PLAIT_MAGIC ("\xFF\xD8\xFF") },
    N_ ("This is a picture. Choose a JSON, CSV or xlsx file.") },
  { { PLAIT_MAGIC ("SQLite format 3\0") },
    N_ ("This is an SQLite database. Export a table as CSV.") },
  { { PLAIT_MAGIC ("PAR1\x15") }, N_ ("This is a Parquet file. Export it as CSV or JSON Lines.") },
};

static const PlaitSignature markup_signatures[] = {
  { { PLAIT_MAGIC ("<!DOCTYPE"), PLAIT_MAGIC ("<!doctype"), PLAIT_MAGIC ("<html"),
      PLAIT_MAGIC ("<HTML") },
    N_ ("This is a web page. Download the data itself, or save its table as CSV or xlsx.") },
  { { PLAIT_MAGIC ("<?xml") },
    N_ ("This is an XML document. Export its data as JSON, CSV or xlsx.") },
  { { PLAIT_MAGIC ("```") },
    N_ ("This is a Markdown code block. Remove the lines of backticks round the data.") },
};

/* A mark comes before any shorter one that it starts with. */
static const PlaitSignature marks[] = {
  { { PLAIT_MAGIC (PLAIT_UTF8_MARK) },
    N_ ("This is marked as UTF-8 text. Leave ‘encoding’ unset.") },
  { { PLAIT_MAGIC ("\xFF\xFE\0\0"), PLAIT_MAGIC ("\0\0\xFE\xFF") },
    N_ ("This is UTF-32 text. Set ‘encoding’ to “UTF-32”.") },
  { { PLAIT_MAGIC ("\xFF\xFE"), PLAIT_MAGIC ("\xFE\xFF") },
    N_ ("This is UTF-16 text. Set ‘encoding’ to “UTF-16”.") },
};

/* Returns the bytes of @signature that @head starts with, or NULL. */
static const PlaitSpan *
match (PlaitSpan head, const PlaitSignature *signature)
{
  for (gsize i = 0; signature != NULL && i < G_N_ELEMENTS (signature->starts); i++)
    {
      const PlaitSpan *start = &signature->starts[i];

      if (start->len > 0 && head.len >= start->len &&
          memcmp (head.data, start->data, start->len) == 0)
        return start;
    }

  return NULL;
}

static const char *
find_among (PlaitSpan head, const PlaitSignature *signatures, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (match (head, &signatures[i]) != NULL)
      return _ (signatures[i].message);

  return NULL;
}

static gboolean
reads_as_mark (PlaitSpan mark, const char *encoding)
{
  gsize length = 0;
  g_autofree char *text = g_convert (mark.data, (gssize) mark.len, "UTF-8",
                                     encoding != NULL ? encoding : "UTF-8", NULL, &length, NULL);

  return text != NULL && (length == 0 || plait_span_equal ((PlaitSpan){ text, length },
                                                           PLAIT_SPAN (PLAIT_UTF8_MARK)));
}

/* Whether even a line feed takes several bytes. */
static gboolean
is_wide (const char *encoding)
{
  g_autofree char *text = plait_encoding_is_utf8 (encoding)
                              ? g_strdup ("")
                              : g_convert ("\n", 1, "UTF-8", encoding, NULL, NULL, NULL);

  return text == NULL;
}

static gboolean
has_punctuation (PlaitSpan text)
{
  return strpbrk (text.data, "\n\r,]}") != NULL;
}

static const char *
check_encoding (PlaitSpan head, const PlaitReader *reader)
{
  PlaitSpan text = reader->buffer.text;
  const char *encoding = reader->encoding;

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (match (head, &marks[i]) != NULL)
      return reads_as_mark (*match (head, &marks[i]), encoding) ? NULL : _ (marks[i].message);

  /* Without its mark, UTF-16 would pass for narrower text that is full of NULs. */
  if (text.len >= 4 && ((text.data[0] | text.data[2]) == 0 || (text.data[1] | text.data[3]) == 0))
    return _ (
        "This text has another encoding. Set ‘encoding’ to the one that the file was saved in: "
        "“UTF-16LE”, “UTF-16BE”, “UTF-32LE” or “UTF-32BE”.");

  /* Any other text would pass for one long line of Chinese. */
  if (is_wide (encoding) && (guchar) text.data[0] >= 0x80 && !has_punctuation (text) &&
      strpbrk (text.data, "\t;|") == NULL)
    return _ (
        "In this encoding the text has no lines and no separators. Set ‘encoding’ to the other "
        "byte order (“UTF-16LE” or “UTF-16BE”), or leave it unset for UTF-8.");
  return NULL;
}

/* A pipe's first record may be short, and must not wait for more. */
gboolean
plait_signature_is_whole (const PlaitReader *reader)
{
  return has_punctuation (reader->buffer.text) ||
         reader->buffer.text.len >=
             (is_wide (reader->encoding) ? WIDE_SIGNATURE_BYTES : SIGNATURE_BYTES);
}

static const char *
ask_for_encoding (PlaitSpan head, const PlaitReader *reader, GPtrArray **answers)
{
  const char *mismatch = check_encoding (head, reader);

  if (mismatch != NULL)
    plait_offer_unicode_encodings (answers, head);
  return mismatch;
}

static const char *
ask_for_format (const PlaitFormat *format, GPtrArray **answers)
{
  /* Translators: the name of a format, such as "JSON" or "Excel workbook". */
  g_autofree char *label = g_strdup_printf (_ ("Read as %s"), _ (format->label));
  g_autofree char *settings = g_strdup_printf ("{\"format\":\"%s\"}", format->name);

  plait_answers_add (answers, label, settings);
  return _ (format->signature->message);
}

const char *
plait_signature_find_mismatch (const PlaitReader *reader, GPtrArray **answers)
{
  PlaitSpan head = plait_input_get_head (reader->input);
  const PlaitFormat *format = reader->format;
  gboolean was_chosen = reader->request.format_was_chosen;

  if (match (head, format->signature) != NULL)
    return format->binary != NULL ? NULL : ask_for_encoding (head, reader, answers);

  /* Whoever has chosen the format may read text that looks like another. */
  for (const PlaitFormat *const *other = plait_formats (); *other != NULL; other++)
    if (match (head, (*other)->signature) != NULL && ((*other)->binary != NULL || !was_chosen))
      return ask_for_format (*other, answers);

  const char *found = find_among (head, binary_signatures, G_N_ELEMENTS (binary_signatures));
  if (found == NULL && (format->signature != NULL || !was_chosen))
    found = find_among (head, markup_signatures, G_N_ELEMENTS (markup_signatures));
  if (found == NULL && format->binary != NULL)
    found = _ (head.len == 0 ? format->binary->empty : format->binary->no_signature);
  return found != NULL ? found : ask_for_encoding (head, reader, answers);
}
