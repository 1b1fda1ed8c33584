#include "engine/formats/signature.h"

#include <glib/gi18n.h>

#include "engine/io/input.h"

#define MAGIC(literal)                                                                             \
  {                                                                                                \
    "" literal, sizeof (literal) - 1                                                               \
  }
/* No signature is longer than the first, and hardly a column's name than the second. */
#define SIGNATURE_BYTES 16
#define WIDE_SIGNATURE_BYTES 4096

#define ZIP_MAGIC "PK\x03\x04"

typedef struct
{
  PlaitSpan magics[4];
  const char *objection;
} Signature;

static const Signature binary_signatures[] = {
  { { MAGIC ("%PDF-") }, N_ ("This is a PDF document. Export its data as CSV or xlsx.") },
  { { MAGIC ("\xD0\xCF\x11\xE0") },
    N_ ("This is an old Excel workbook (.xls), or one with a password. Save it as xlsx without a "
        "password, or as CSV.") },
  { { MAGIC (ZIP_MAGIC) },
    N_ ("This is a workbook or a zip archive. Set ‘format’ to ‘xlsx’, or unpack it first.") },
  { { MAGIC ("\x1F\x8B\x08") }, N_ ("This is packed with gzip. Add “.gz” to its name.") },
  { { MAGIC ("BZh91AY"),
      MAGIC ("\xFD"
             "7zXZ"),
      MAGIC ("\x28\xB5\x2F\xFD"), MAGIC ("7z\xBC\xAF") },
    N_ ("This is a compressed file of a kind other than gzip. Unpack it first.") },
  { { MAGIC ("\x89PNG"), MAGIC ("\xFF\xD8\xFF") },
    N_ ("This is a picture. Choose a JSON, CSV or xlsx file.") },
  { { MAGIC ("SQLite format 3\0") }, N_ ("This is an SQLite database. Export a table as CSV.") },
  { { MAGIC ("PAR1\x15") }, N_ ("This is a Parquet file. Export it as CSV or JSON Lines.") },
};

static const Signature markup_signatures[] = {
  { { MAGIC ("<!DOCTYPE"), MAGIC ("<!doctype"), MAGIC ("<html"), MAGIC ("<HTML") },
    N_ ("This is a web page. Download the data itself, or save its table as CSV or xlsx.") },
  { { MAGIC ("<?xml") }, N_ ("This is an XML document. Export its data as JSON, CSV or xlsx.") },
  { { MAGIC ("```") },
    N_ ("This is a Markdown code block. Remove the lines of backticks round the data.") },
};

static const Signature json_signatures[] = {
  { { MAGIC ("{\""), MAGIC ("[{"), MAGIC ("{\n"), MAGIC ("[\n") },
    N_ ("This is JSON. Set ‘format’ to ‘json’.") },
  { { MAGIC ("{\r"), MAGIC ("[\r") }, N_ ("This is JSON. Set ‘format’ to ‘json’.") },
};

typedef struct
{
  PlaitSpan bytes;
  const char *objection;
} Mark;

#define SET_UTF32 N_ ("This is UTF-32 text. Set ‘encoding’ to “UTF-32”.")
#define SET_UTF16 N_ ("This is UTF-16 text. Set ‘encoding’ to “UTF-16”.")

/* A mark comes before any shorter one that it starts with. */
static const Mark marks[] = {
  { MAGIC (PLAIT_UTF8_MARK), N_ ("This is marked as UTF-8 text. Leave ‘encoding’ unset.") },
  { MAGIC ("\xFF\xFE\0\0"), SET_UTF32 },
  { MAGIC ("\0\0\xFE\xFF"), SET_UTF32 },
  { MAGIC ("\xFF\xFE"), SET_UTF16 },
  { MAGIC ("\xFE\xFF"), SET_UTF16 },
};

static gboolean
starts_with (PlaitSpan head, PlaitSpan magic)
{
  return magic.len > 0 && head.len >= magic.len && memcmp (head.data, magic.data, magic.len) == 0;
}

static const char *
find_among (PlaitSpan head, const Signature *signatures, gsize count)
{
  for (gsize i = 0; i < count; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (signatures[i].magics); j++)
      if (starts_with (head, signatures[i].magics[j]))
        return _ (signatures[i].objection);

  return NULL;
}

#define FIND(head, signatures) find_among (head, signatures, G_N_ELEMENTS (signatures))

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
object_to_encoding (PlaitSpan head, PlaitSpan text, const char *encoding)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (starts_with (head, marks[i].bytes))
      return reads_as_mark (marks[i].bytes, encoding) ? NULL : _ (marks[i].objection);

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
plait_signature_is_whole (PlaitSpan text, const PlaitReadOptions *options)
{
  return has_punctuation (text) ||
         text.len >= (is_wide (options->encoding) ? WIDE_SIGNATURE_BYTES : SIGNATURE_BYTES);
}

const char *
plait_signature_object (PlaitSpan head, PlaitSpan text, const PlaitReadOptions *options)
{
  gboolean is_workbook = options->format == PLAIT_FORMAT_XLSX;
  gboolean is_json = options->format == PLAIT_FORMAT_JSON || options->format == PLAIT_FORMAT_JSONL;
  const char *objection;

  if (is_workbook && starts_with (head, PLAIT_SPAN (ZIP_MAGIC)))
    return NULL;

  /* Any text can be read as a table by someone who insists. */
  objection = FIND (head, binary_signatures);
  if (objection == NULL && (is_workbook || is_json || !options->format_was_chosen))
    objection = FIND (head, markup_signatures);
  if (objection == NULL && !is_json && !options->format_was_chosen)
    objection = FIND (head, json_signatures);
  if (objection != NULL)
    return objection;

  if (is_workbook && head.len == 0)
    return _ ("The file is empty, so it is no workbook. Export it again.");
  if (is_workbook)
    return _ (
        "This is not an xlsx workbook. If it is a table in plain text, set ‘format’ to ‘csv’.");
  return object_to_encoding (head, text, options->encoding);
}
