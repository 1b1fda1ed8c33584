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

static inline gboolean
plait_span_equal (PlaitSpan a, PlaitSpan b)
{
  return a.len == b.len && (a.len == 0 || memcmp (a.data, b.data, a.len) == 0);
}

/* Orders by bytes, which for UTF-8 is by code point. */
static inline int
plait_span_compare (PlaitSpan a, PlaitSpan b)
{
  gsize shared = MIN (a.len, b.len);
  int order = shared > 0 ? memcmp (a.data, b.data, shared) : 0;

  return order != 0 ? order : (a.len > b.len) - (a.len < b.len);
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
