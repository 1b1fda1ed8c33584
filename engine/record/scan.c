#include "engine/record/scan.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/record/syntax-hint.h"
#include "engine/record/text-run.h"

/* Each function takes the place where its token starts, and returns the place after it, or NULL
 * after a fault. */
typedef struct
{
  PlaitScan *scan;
  const char *end;
  const char *uncopied; /* Bytes are copied in runs, so compact input costs a single copy. */
  GString *out;
  PlaitScanStatus status;
} Scanner;

static const char *scan_container (Scanner *scanner, const char *at, guint depth);

static const char *
fail (Scanner *scanner, const char *at, PlaitScanStatus status, const char *fault)
{
  scanner->status = status;
  scanner->scan->at = at;
  scanner->scan->fault = _ (fault);
  return NULL;
}

static const char *
fail_cut_short (Scanner *scanner)
{
  return fail (scanner, scanner->end, PLAIT_SCAN_CUT_SHORT,
               N_ ("the text ends before the value does"));
}

static const char *
fail_invalid (Scanner *scanner, const char *at, const char *fault)
{
  if (at == scanner->end)
    return fail_cut_short (scanner);
  return fail (scanner, at, PLAIT_SCAN_INVALID, fault);
}

static inline gboolean
is_at (const Scanner *scanner, const char *at, char c)
{
  return at < scanner->end && *at == c;
}

static inline const char *
past_space (const char *at, const char *end)
{
  while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
    at++;
  return at;
}

static inline const char *
drop_space (Scanner *scanner, const char *at)
{
  if (G_LIKELY (at == scanner->end || (guchar) *at > ' '))
    return at;

  plait_append (scanner->out, plait_span_between (scanner->uncopied, at));
  scanner->uncopied = past_space (at, scanner->end);
  return scanner->uncopied;
}

static const char *
scan_escape (Scanner *scanner, const char *at)
{
  at++;
  if (at < scanner->end && *at != '\0' && strchr ("\"\\/bfnrt", *at) != NULL)
    return at + 1;
  if (!is_at (scanner, at, 'u'))
    return fail_invalid (scanner, at, N_ ("a backslash in text must be written “\\\\”"));

  for (int i = 1; i <= 4; i++)
    if (at + i == scanner->end || !g_ascii_isxdigit (at[i]))
      return fail_invalid (scanner, at + i, N_ ("expected four hexadecimal digits after “\\u”"));
  return at + 5;
}

static const char *
scan_wide_character (Scanner *scanner, const char *at)
{
  gssize left = scanner->end - at;
  int length = (guchar) g_utf8_skip[(guchar) *at];

  if (length > left && scanner->scan->more_follows)
    return fail_cut_short (scanner);
  if (length > left || !g_utf8_validate_len (at, (gsize) length, NULL))
    return fail (scanner, at, PLAIT_SCAN_NOT_UTF8, N_ ("the text is not UTF-8"));
  return at + length;
}

static inline const char *
scan_text (Scanner *scanner, const char *at)
{
  at++;
  while (at != NULL)
    {
      at = plait_text_run_end (at, scanner->end, TRUE);
      if (G_LIKELY (is_at (scanner, at, '"')))
        return at + 1;

      if (is_at (scanner, at, '\\'))
        at = scan_escape (scanner, at);
      else if (at < scanner->end && (guchar) *at >= 0x80)
        at = scan_wide_character (scanner, at);
      else
        at = fail_invalid (
            scanner, at,
            N_ ("expected a closing quote before the line break or control character"));
    }

  return NULL;
}

static inline const char *
scan_digits (Scanner *scanner, const char *at)
{
  const char *start = at;

  while (at < scanner->end && *at >= '0' && *at <= '9')
    at++;
  return at > start ? at : fail_invalid (scanner, at, N_ ("expected a digit"));
}

static inline const char *
scan_number (Scanner *scanner, const char *at)
{
  const char *whole = at + (*at == '-');

  at = scan_digits (scanner, whole);
  if (at != NULL && *whole == '0' && at > whole + 1)
    return fail_invalid (scanner, whole, N_ ("digits with a leading zero need quotes"));

  if (at != NULL && is_at (scanner, at, '.'))
    at = scan_digits (scanner, at + 1);

  if (at != NULL && (is_at (scanner, at, 'e') || is_at (scanner, at, 'E')))
    {
      gboolean has_sign = is_at (scanner, at + 1, '+') || is_at (scanner, at + 1, '-');

      at = scan_digits (scanner, at + 1 + has_sign);
    }

  if (at == scanner->end && scanner->scan->more_follows)
    return fail_cut_short (scanner);
  return at;
}

static const char *
scan_word (Scanner *scanner, const char *at, PlaitSpan word)
{
  gsize present = MIN (word.len, (gsize) (scanner->end - at));

  if (memcmp (at, word.data, present) != 0)
    return fail_invalid (scanner, at, N_ ("expected a value; text needs double quotes"));
  return present == word.len ? at + word.len : fail_cut_short (scanner);
}

static inline const char *
scan_value (Scanner *scanner, const char *at, guint depth)
{
  if (at == scanner->end)
    return fail_cut_short (scanner);
  if (*at == '"')
    return scan_text (scanner, at);
  if ((*at >= '0' && *at <= '9') || *at == '-')
    return scan_number (scanner, at);
  if (*at == '{' || *at == '[')
    return scan_container (scanner, at, depth + 1);
  if (*at == 't')
    return scan_word (scanner, at, PLAIT_SPAN ("true"));
  if (*at == 'f')
    return scan_word (scanner, at, PLAIT_SPAN ("false"));
  if (*at == ',' || *at == ']' || *at == '}')
    return fail_invalid (scanner, at, N_ ("expected a value"));
  return scan_word (scanner, at, PLAIT_SPAN ("null"));
}

/* A member's name and colon. */
static inline const char *
scan_name (Scanner *scanner, const char *at)
{
  if (!is_at (scanner, at, '"'))
    return fail_invalid (scanner, at, N_ ("expected a field name in double quotes"));

  at = scan_text (scanner, at);
  if (at == NULL)
    return NULL;

  at = drop_space (scanner, at);
  if (!is_at (scanner, at, ':'))
    return fail_invalid (scanner, at, N_ ("expected “:”"));
  return drop_space (scanner, at + 1);
}

static const char *
scan_container (Scanner *scanner, const char *at, guint depth)
{
  gboolean is_object = *at == '{';
  char closer = is_object ? '}' : ']';

  if (depth > PLAIT_MAX_DEPTH)
    return fail (scanner, at, PLAIT_SCAN_TOO_DEEP,
                 N_ ("the nesting is past the limit of 512 deep"));

  at = drop_space (scanner, at + 1);
  if (is_at (scanner, at, closer))
    return at + 1;

  for (;;)
    {
      if (is_object)
        at = scan_name (scanner, at);
      if (at != NULL)
        at = scan_value (scanner, at, depth);
      if (at == NULL)
        return NULL;

      at = drop_space (scanner, at);
      if (!is_at (scanner, at, ','))
        break;
      at = drop_space (scanner, at + 1);
    }

  if (is_at (scanner, at, closer))
    return at + 1;
  return fail_invalid (scanner, at,
                       is_object ? N_ ("expected “,” or “}”") : N_ ("expected “,” or “]”"));
}

gboolean
plait_scan_skip_space (PlaitScan *scan)
{
  scan->at = past_space (scan->at, scan->end);
  return scan->at < scan->end;
}

static PlaitScanStatus
scan_portably (PlaitScan *scan, const char *start, GString *out)
{
  Scanner scanner = { scan, scan->end, start, out, PLAIT_SCAN_OK };
  gsize old_length = out->len;
  const char *after = scan_value (&scanner, start, 0);

  if (after == NULL)
    {
      g_string_truncate (out, old_length);
      return scanner.status;
    }

  plait_append (out, plait_span_between (scanner.uncopied, after));
  scan->at = after;
  return PLAIT_SCAN_OK;
}

PlaitScanStatus
plait_scan_value (PlaitScan *scan, GString *out)
{
  const char *start = past_space (scan->at, scan->end);
  const char *after = NULL;

  if (scan->is_padded && plait_shortcuts != NULL)
    after = plait_shortcuts->scan (plait_span_between (start, scan->end), out);
  if (after == NULL)
    return scan_portably (scan, start, out);

  scan->at = after;
  return PLAIT_SCAN_OK;
}

static void
set_document_error (GError **error, PlaitSpan text, const PlaitScan *scan, PlaitScanStatus status)
{
  gsize line = 1;
  gsize column = 1;

  for (const char *at = text.data; at < scan->at; at++)
    if (*at == '\n')
      {
        line++;
        column = 1;
      }
    else if ((*at & 0xC0) != 0x80)
      column++;

  plait_set_error (error, status == PLAIT_SCAN_TOO_DEEP ? PLAIT_ERROR_LIMIT : PLAIT_ERROR_SYNTAX,
                   _ ("line %zu, column %zu: %s"), line, column,
                   plait_scan_describe_fault (scan, text.data));
}

char *
plait_scan_document (PlaitSpan text, GError **error)
{
  g_autoptr (GString) out = g_string_sized_new (text.len);
  PlaitScan scan = { .at = text.data, .end = plait_span_end (text) };
  PlaitScanStatus status = plait_scan_value (&scan, out);

  if (status == PLAIT_SCAN_OK && !plait_scan_skip_space (&scan))
    return g_string_free (g_steal_pointer (&out), FALSE);

  if (status == PLAIT_SCAN_OK)
    scan.fault = _ ("expected nothing more after the value");
  set_document_error (error, text, &scan, status);
  return NULL;
}
