#include "engine/record/json.h"

#include <glib/gi18n.h>

#include "engine/record/shortcuts.h"
#include "engine/record/text-run.h"

#define UNICODE_ESCAPE_LENGTH 6
#define MAX_ESCAPE_BYTES 6

/* Down to this depth, scanning a value again costs less than indexing its brackets. */
#define SHALLOW_DEPTH 4

typedef struct
{
  const char *start;
  const char *end;
} Brackets;

const char *
plait_kind_get_label (PlaitKind kind)
{
  static const char *const labels[] = {
    [PLAIT_KIND_ABSENT] = N_ ("absent"),   [PLAIT_KIND_NULL] = N_ ("null"),
    [PLAIT_KIND_BOOLEAN] = N_ ("boolean"), [PLAIT_KIND_NUMBER] = N_ ("number"),
    [PLAIT_KIND_TEXT] = N_ ("text"),       [PLAIT_KIND_ARRAY] = N_ ("array"),
    [PLAIT_KIND_OBJECT] = N_ ("object"),
  };

  return _ (labels[kind]);
}

gboolean
plait_json_is_blank (PlaitSpan value)
{
  PlaitKind kind = plait_json_kind (value);

  return kind == PLAIT_KIND_ABSENT || kind == PLAIT_KIND_NULL ||
         (kind == PLAIT_KIND_TEXT && value.len == 2);
}

static inline const char *
skip_text (const char *at, const char *end)
{
  at = plait_text_run_end (at + 1, end, FALSE);
  while (*at != '"')
    at = plait_text_run_end (at + 2, end, FALSE);
  return at + 1;
}

static const char *
skip_container (const char *at, const char *end)
{
  gsize depth = 0;

  do
    {
      if (*at == '"')
        {
          at = skip_text (at, end);
          continue;
        }

      depth += *at == '{' || *at == '[';
      depth -= *at == '}' || *at == ']';
      at++;
    }
  while (depth > 0);

  return at;
}

static inline const char *
skip_value (const char *at, const char *end)
{
  if (*at == '"')
    return skip_text (at, end);
  if (*at == '{' || *at == '[')
    return skip_container (at, end);

  while (at < end && *at != ',')
    at++;
  return at;
}

/* Made in one go: to copy an iterator just after its fields were set would stall. */
static inline PlaitJsonIter
make_iter (PlaitSpan value, guint depth, GArray *brackets)
{
  PlaitKind kind = plait_json_kind (value);
  gboolean is_container = kind == PLAIT_KIND_OBJECT || kind == PLAIT_KIND_ARRAY;

  return (PlaitJsonIter){
    .at = is_container ? value.data + 1 : NULL,
    .end = is_container ? plait_span_end (value) - 1 : NULL,
    .has_names = kind == PLAIT_KIND_OBJECT,
    .depth = depth,
    .brackets = brackets,
  };
}

PlaitJsonIter
plait_json_iter (PlaitSpan value)
{
  return make_iter (value, 0, NULL);
}

/* In the order that they start. */
static GArray *
list_brackets (PlaitSpan container)
{
  GArray *brackets = g_array_new (FALSE, FALSE, sizeof (Brackets));
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  const char *end = plait_span_end (container);

  for (const char *at = container.data; at < end; at = *at == '"' ? skip_text (at, end) : at + 1)
    if (*at == '{' || *at == '[')
      {
        g_array_append_val (open, brackets->len);
        g_array_append_vals (brackets, &(Brackets){ at, NULL }, 1);
      }
    else if (*at == '}' || *at == ']')
      {
        g_array_index (brackets, Brackets, g_array_index (open, guint, open->len - 1)).end = at + 1;
        g_array_set_size (open, open->len - 1);
      }

  return brackets;
}

PlaitJsonIter
plait_json_iter_within (const PlaitJsonIter *outer, PlaitSpan value)
{
  guint depth = outer != NULL ? outer->depth + 1 : 0;
  GArray *brackets = NULL;

  if (outer != NULL && outer->brackets != NULL)
    brackets = g_array_ref (outer->brackets);
  else if (depth >= SHALLOW_DEPTH && plait_json_kind (value) >= PLAIT_KIND_ARRAY && value.len > 2)
    brackets = list_brackets (value);
  return make_iter (value, depth, brackets);
}

static const char *
look_up_end (const GArray *brackets, const char *start)
{
  const Brackets *found = &g_array_index (brackets, Brackets, 0);

  for (guint count = brackets->len; count > 1; count -= count / 2)
    if (found[count / 2].start <= start)
      found += count / 2;
  return found->end;
}

static inline void
take_value (PlaitJsonIter *iter, const char *at)
{
  gboolean is_listed = G_UNLIKELY (iter->brackets != NULL) && (*at == '{' || *at == '[');

  iter->value = plait_span_between (at, is_listed ? look_up_end (iter->brackets, at)
                                                  : skip_value (at, iter->end));
  iter->at = at + iter->value.len + 1;
}

void
plait_json_iter_next_after_name (PlaitJsonIter *iter, gsize length)
{
  iter->name = (PlaitSpan){ iter->at, length - 1 };
  take_value (iter, iter->at + length);
}

gboolean
plait_json_iter_next (PlaitJsonIter *iter)
{
  const char *at = iter->at;

  if (at >= iter->end)
    return FALSE;

  if (iter->has_names)
    {
      iter->name = plait_span_between (at, skip_text (at, iter->end));
      at += iter->name.len + 1;
    }

  take_value (iter, at);
  return TRUE;
}

gsize
plait_json_count (PlaitSpan value)
{
  PlaitJsonIter iter = plait_json_iter (value);
  gsize count = 0;

  while (plait_json_iter_next (&iter))
    count++;
  return count;
}

/* Whether @name, in quotes, ends at the quote @quote. */
static inline gboolean
ends_with_name (const char *start, const char *quote, PlaitSpan name)
{
  return (gsize) (quote - start) > name.len && quote[-(gssize) name.len - 1] == '"' &&
         memcmp (quote - name.len, name.data, name.len) == 0;
}

gboolean
plait_json_may_hold_name (PlaitSpan json, PlaitSpan name)
{
  const char *end = plait_span_end (json);

  if (json.len < name.len + 2)
    return FALSE;
  if (name.len == 0 || memchr (json.data, '\\', json.len) != NULL)
    return TRUE;

  /* Only a quote with the name's first letter just so far before it is worth a closer look. */
  const char *at = json.data + name.len;

#ifdef __SSE2__
  for (; end - at >= 16; at += 16)
    {
      __m128i lasts = _mm_loadu_si128 ((const __m128i *) at);
      __m128i firsts = _mm_loadu_si128 ((const __m128i *) (at - name.len));
      guint hits = (guint) _mm_movemask_epi8 (
          _mm_and_si128 (_mm_cmpeq_epi8 (lasts, _mm_set1_epi8 ('"')),
                         _mm_cmpeq_epi8 (firsts, _mm_set1_epi8 (name.data[0]))));

      for (; hits != 0; hits &= hits - 1)
        if (ends_with_name (json.data, at + __builtin_ctz (hits), name))
          return TRUE;
    }
#endif

  for (; at < end; at++)
    if (*at == '"' && ends_with_name (json.data, at, name))
      return TRUE;
  return FALSE;
}

static PlaitSpan
walk_to_member (PlaitSpan object, PlaitSpan name)
{
  PlaitJsonIter iter = plait_json_iter (object);
  PlaitSpan found = PLAIT_ABSENT;

  while (plait_json_iter_next (&iter))
    if (plait_json_text_equal (iter.name, name))
      {
        PlaitSpan rest = plait_span_between (plait_span_end (iter.value), iter.end);

        if (plait_span_is_absent (found) && !plait_json_may_hold_name (rest, name))
          return iter.value;
        found = iter.value;
      }

  return found;
}

PlaitSpan
plait_json_member (PlaitSpan object, PlaitSpan name)
{
  const char *value;

  if (plait_json_kind (object) != PLAIT_KIND_OBJECT)
    return PLAIT_ABSENT;
  if (plait_shortcuts == NULL || !plait_shortcuts->find_member (object, name, &value))
    return walk_to_member (object, name);
  if (value == NULL)
    return PLAIT_ABSENT;
  return plait_span_between (value, skip_value (value, plait_span_end (object) - 1));
}

PlaitSpan
plait_json_name_of_member (PlaitSpan member)
{
  return plait_span_between (member.data, skip_text (member.data, plait_span_end (member)));
}

PlaitSpan
plait_json_element (PlaitSpan array, gsize index)
{
  PlaitJsonIter iter = plait_json_iter (array);

  for (gsize i = 0; !iter.has_names && plait_json_iter_next (&iter); i++)
    if (i == index)
      return iter.value;
  return PLAIT_ABSENT;
}

static gunichar
read_code_unit (const char *escape)
{
  gunichar unit = 0;

  for (int i = 2; i < UNICODE_ESCAPE_LENGTH; i++)
    unit = unit * 16 + (gunichar) g_ascii_xdigit_value (escape[i]);
  return unit;
}

static gsize
decode_unicode_escape (const char **at, const char *end, char *bytes)
{
  const char *escape = *at;
  gunichar c = read_code_unit (escape);

  *at += UNICODE_ESCAPE_LENGTH;
  if ((c & 0xF800) != 0xD800)
    return (gsize) g_unichar_to_utf8 (c, bytes);

  gboolean escape_follows = end - *at >= UNICODE_ESCAPE_LENGTH && memcmp (*at, "\\u", 2) == 0;
  gunichar low = escape_follows ? read_code_unit (*at) : 0;

  if (c >= 0xDC00 || (low & 0xFC00) != 0xDC00)
    {
      memcpy (bytes, escape, UNICODE_ESCAPE_LENGTH);
      return UNICODE_ESCAPE_LENGTH;
    }

  *at += UNICODE_ESCAPE_LENGTH;
  return (gsize) g_unichar_to_utf8 (0x10000 + ((c - 0xD800) << 10) + (low - 0xDC00), bytes);
}

/* Returns the next piece of plain text, which is a run of the JSON or else put in @bytes. */
static PlaitSpan
decode_piece (const char **at, const char *end, char bytes[MAX_ESCAPE_BYTES])
{
  static const char letters[] = "bfnrt\"\\/";
  static const char meanings[] = "\b\f\n\r\t\"\\/";
  const char *start = *at;

  if (*start != '\\')
    {
      *at = plait_text_run_end (start, end, FALSE);
      return plait_span_between (start, *at);
    }

  if (start[1] == 'u')
    return (PlaitSpan){ bytes, decode_unicode_escape (at, end, bytes) };

  *at += 2;
  return (PlaitSpan){ meanings + (strchr (letters, start[1]) - letters), 1 };
}

static gboolean
escaped_text_equal (PlaitSpan inside, PlaitSpan text)
{
  const char *at = inside.data;
  gsize compared = 0;

  while (at < plait_span_end (inside))
    {
      char bytes[MAX_ESCAPE_BYTES];
      PlaitSpan piece = decode_piece (&at, plait_span_end (inside), bytes);

      if (piece.len > text.len - compared ||
          memcmp (piece.data, text.data + compared, piece.len) != 0)
        return FALSE;
      compared += piece.len;
    }

  return compared == text.len;
}

gboolean
plait_json_text_equal (PlaitSpan string, PlaitSpan text)
{
  PlaitSpan inside = plait_json_inside (string);

  /* An escape is never shorter than what it stands for. */
  if (inside.len < text.len)
    return FALSE;

  for (gsize i = 0; i < inside.len; i++)
    {
      if (inside.data[i] == '\\')
        return escaped_text_equal (inside, text);
      if (i == text.len || inside.data[i] != text.data[i])
        return FALSE;
    }

  return TRUE;
}

PlaitSpan
plait_json_text (PlaitSpan value, GString *scratch)
{
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return value;

  PlaitSpan inside = plait_json_inside (value);

  if (memchr (inside.data, '\\', inside.len) == NULL)
    return inside;

  g_string_truncate (scratch, 0);
  for (const char *at = inside.data; at < plait_span_end (inside);)
    {
      char bytes[MAX_ESCAPE_BYTES];

      plait_append (scratch, decode_piece (&at, plait_span_end (inside), bytes));
    }

  return plait_span_of_string (scratch);
}

char *
plait_json_dup_text (PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  return plait_span_dup (plait_json_text (value, scratch));
}
