/* A span is a view of bytes that someone else owns. It does not end in a NUL, and may hold one. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const char *data; /* NULL for an absent value, which differs from an empty one. */
  gsize len;
} PlaitSpan;

#define PLAIT_ABSENT ((PlaitSpan){ NULL, 0 })
#define PLAIT_SPAN(literal) ((PlaitSpan){ "" literal, sizeof (literal) - 1 })

/* Orders two numbers for a sort: -1, 0 or 1. Like MIN(), it evaluates each twice. */
#define PLAIT_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline PlaitSpan
plait_span_between (const char *start, const char *end)
{
  return (PlaitSpan){ start, (gsize) (end - start) };
}

/* NULL gives an absent span. */
static inline PlaitSpan
plait_span_of_text (const char *text)
{
  return (PlaitSpan){ text, text != NULL ? strlen (text) : 0 };
}

/* Valid until the string next changes. */
static inline PlaitSpan
plait_span_of_string (const GString *string)
{
  return (PlaitSpan){ string->str, string->len };
}

static inline const char *
plait_span_end (PlaitSpan span)
{
  return span.data + span.len;
}

static inline gboolean
plait_span_is_absent (PlaitSpan span)
{
  return span.data == NULL;
}

/* A span that holds a NUL cannot be used as a C string. */
static inline gboolean
plait_span_holds_nul (PlaitSpan span)
{
  return span.len > 0 && memchr (span.data, '\0', span.len) != NULL;
}

/* Returns the digits that stand at *@at and before @end, if any, and moves *@at past them. */
static inline PlaitSpan
plait_take_digits (const char **at, const char *end)
{
  const char *start = *at;
  const char *next = start;

  while (next < end && *next >= '0' && *next <= '9')
    next++;
  *at = next;
  return plait_span_between (start, next);
}

/* The same, off the start of @text. */
static inline PlaitSpan
plait_span_take_digits (PlaitSpan *text)
{
  PlaitSpan digits = plait_take_digits (&text->data, plait_span_end (*text));

  text->len -= digits.len;
  return digits;
}

/* Whether two runs of @len bytes agree in their first and their last @width. */
static inline gboolean
plait_ends_equal (const char *a, const char *b, gsize len, gsize width)
{
  return memcmp (a, b, width) == 0 && memcmp (a + len - width, b + len - width, width) == 0;
}

static inline gboolean
plait_span_equal (PlaitSpan a, PlaitSpan b)
{
  if (a.len != b.len)
    return FALSE;

  /* Names and keys are mostly short, and a fixed width is compared without a call. */
  if (a.len >= 4 && a.len <= 16)
    return a.len > 8 ? plait_ends_equal (a.data, b.data, a.len, 8)
                     : plait_ends_equal (a.data, b.data, a.len, 4);
  return a.len == 0 || memcmp (a.data, b.data, a.len) == 0;
}

/* Orders by bytes, which for UTF-8 is by code point. */
static inline int
plait_span_compare (PlaitSpan a, PlaitSpan b)
{
  gsize shared = MIN (a.len, b.len);
  int order = shared > 0 ? memcmp (a.data, b.data, shared) : 0;

  return order != 0 ? order : PLAIT_COMPARE (a.len, b.len);
}

/* Returns a NUL-terminated copy that the caller frees, or NULL for an absent span. */
static inline char *
plait_span_dup (PlaitSpan span)
{
  return g_strndup (span.data, span.len);
}

/* g_string_append_len() with the usual case inline. The span must not point into @out. */
static inline void
plait_append (GString *out, PlaitSpan span)
{
  if (G_UNLIKELY (span.len == 0 || out->len + span.len >= out->allocated_len))
    {
      g_string_append_len (out, span.data, (gssize) span.len);
      return;
    }

  memcpy (out->str + out->len, span.data, span.len);
  out->len += span.len;
  out->str[out->len] = '\0';
}
