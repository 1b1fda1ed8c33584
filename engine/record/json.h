/* Reads JSON in place. Every span given here must be one whole, compact value that came from the
 * scanner or from build.h. Every span returned points into it. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_KIND_ABSENT,
  PLAIT_KIND_NULL,
  PLAIT_KIND_BOOLEAN,
  PLAIT_KIND_NUMBER,
  PLAIT_KIND_TEXT,
  PLAIT_KIND_ARRAY,
  PLAIT_KIND_OBJECT,
} PlaitKind;

/* Walks an object's members or an array's elements. */
typedef struct
{
  const char *at;
  const char *end; /* The closing bracket. */
  gboolean has_names;
  PlaitSpan name; /* As JSON, quotes and all; absent in an array. */
  PlaitSpan value;

  /*< private >*/
  guint depth;
  GArray *brackets; /* NULL, or where every object and array within it starts and ends. */
} PlaitJsonIter;

static inline PlaitKind
plait_json_kind (PlaitSpan value)
{
  if (plait_span_is_absent (value))
    return PLAIT_KIND_ABSENT;

  switch (value.data[0])
    {
    case '{':
      return PLAIT_KIND_OBJECT;
    case '[':
      return PLAIT_KIND_ARRAY;
    case '"':
      return PLAIT_KIND_TEXT;
    case 'n':
      return PLAIT_KIND_NULL;
    case 't':
    case 'f':
      return PLAIT_KIND_BOOLEAN;
    default:
      return PLAIT_KIND_NUMBER;
    }
}

/* What stands between the brackets or quotes of an object, array or text. */
static inline PlaitSpan
plait_json_inside (PlaitSpan value)
{
  return (PlaitSpan){ value.data + 1, value.len - 2 };
}

/* Whether it is an object that is not empty. */
static inline gboolean
plait_json_has_members (PlaitSpan value)
{
  return value.len > 2 && value.data[0] == '{';
}

/* A static, translated noun for messages and pickers: "text", "array" and so on. */
const char *plait_kind_get_label (PlaitKind kind);

/* Absent, null or "". */
gboolean plait_json_is_blank (PlaitSpan value);

/* Any value but an object or array is walked as an empty one. */
PlaitJsonIter plait_json_iter (PlaitSpan value);
gboolean plait_json_iter_next (PlaitJsonIter *iter);
gsize plait_json_count (PlaitSpan value);

/* An iterator for recursive walks. It indexes the brackets, so that an inner value is not scanned
 * again for each level above it. @value is one that @outer gave, or any if that is NULL. The result
 * must be cleared, and must not outlive @outer. */
PlaitJsonIter plait_json_iter_within (const PlaitJsonIter *outer, PlaitSpan value);

static inline void
plait_json_iter_clear (PlaitJsonIter *iter)
{
  if (G_UNLIKELY (iter->brackets != NULL))
    g_array_unref (iter->brackets);
}

/* Goes to the next member, whose name and colon the caller has seen to be @length bytes. */
void plait_json_iter_next_after_name (PlaitJsonIter *iter, gsize length);

/* The name, colon and value of the member that @iter is at. */
static inline PlaitSpan
plait_json_iter_get_member (const PlaitJsonIter *iter)
{
  return plait_span_between (iter->name.data, plait_span_end (iter->value));
}

/* The name, as JSON, of such a member. */
PlaitSpan plait_json_name_of_member (PlaitSpan member);

/* The last member of exactly this plain @name; absent if there is none, or no object. */
PlaitSpan plait_json_member (PlaitSpan object, PlaitSpan name);
PlaitSpan plait_json_element (PlaitSpan array, gsize index);

/* FALSE only if @json, which may be any stretch of a value, has no member of this plain @name at
 * any depth. It is much quicker than finding the members. */
gboolean plait_json_may_hold_name (PlaitSpan json, PlaitSpan name);

/* Whether the JSON text @string spells the plain @text. */
gboolean plait_json_text_equal (PlaitSpan string, PlaitSpan text);

/* The plain text of a value: a text without its quotes and escapes, anything else as its JSON.
 * The result points into @value, or into @scratch, which it then overwrites. It is always UTF-8:
 * half of a surrogate pair stays spelled as its escape. */
PlaitSpan plait_json_text (PlaitSpan value, GString *scratch);

/* The same as a copy that the caller frees, or NULL for an absent value. */
char *plait_json_dup_text (PlaitSpan value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitJsonIter, plait_json_iter_clear)
