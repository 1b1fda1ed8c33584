#include "engine/formats/signature.h"

#include <glib/gi18n.h>

#include "engine/io/input.h"

#define MAGIC(literal)                                                                             \
  {                                                                                                \
    "" literal, sizeof (literal) - 1                                                               \
  }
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

static const Signature wide_signatures[] = {
  { { MAGIC ("\xFF\xFE\0\0"), MAGIC ("\0\0\xFE\xFF") },
    N_ ("This is UTF-32 text. Set ‘encoding’ to “UTF-32”.") },
  { { MAGIC ("\xFF\xFE"), MAGIC ("\xFE\xFF") },
    N_ ("This is UTF-16 text. Set ‘encoding’ to “UTF-16”.") },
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

static const char *
object_to_encoding (PlaitSpan head, const char *encoding)
{
  const char *objection = FIND (head, wide_signatures);

  if (!plait_encoding_is_utf8 (encoding))
    {
      if (starts_with (head, PLAIT_SPAN ("\xEF\xBB\xBF")))
        return _ ("This is marked as UTF-8 text. Leave ‘encoding’ unset.");
      return g_ascii_toupper (encoding[0]) == 'U' ? NULL : objection;
    }

  /* Without its mark, UTF-16 would pass for UTF-8 that is full of NULs. */
  if (objection == NULL && head.len >= 4 &&
      ((head.data[0] | head.data[2]) == 0 || (head.data[1] | head.data[3]) == 0))
    return _ (
        "This is not UTF-8 text. If it is UTF-16, set ‘encoding’ to “UTF-16LE” or “UTF-16BE”.");
  return objection;
}

const char *
plait_signature_object (PlaitSpan head, const PlaitReadOptions *options)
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
  return object_to_encoding (head, options->encoding);
}
