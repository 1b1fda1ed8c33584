/* One item of spilled data, and its encoding in this process's own temporary files. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  guint64 number; /* Usually that of a row, which restores the order afterwards. */
  PlaitSpan key;  /* An absent key or value comes back as an empty one. */
  PlaitSpan value;
} PlaitEntry;

/* An entry is three counts, of seven bits to a byte, then its key and its value. */
#define PLAIT_ENTRY_MAX_HEAD 30

static inline gsize
plait_count_get_size (guint64 count)
{
  return (gsize) (64 - __builtin_clzll (count | 1) + 6) / 7;
}

/* These return the place after the count. */

static inline char *
plait_count_write (char *at, guint64 count)
{
  for (; count >= 0x80; count >>= 7)
    *at++ = (char) (count | 0x80);
  *at = (char) count;
  return at + 1;
}

static inline const char *
plait_count_read (const char *at, guint64 *count)
{
  guint64 value = 0;
  guint shift = 0;

  for (; (*at & 0x80) != 0; shift += 7)
    value |= (guint64) (*at++ & 0x7f) << shift;
  *count = value | (guint64) *at << shift;
  return at + 1;
}

static inline gsize
plait_entry_get_size (const PlaitEntry *entry)
{
  return plait_count_get_size (entry->number) + plait_count_get_size (entry->key.len) +
         plait_count_get_size (entry->value.len) + entry->key.len + entry->value.len;
}

/* These return the place after the entry. Reading looks only at its counts. */

static inline char *
plait_entry_write (char *at, const PlaitEntry *entry)
{
  at = plait_count_write (at, entry->number);
  at = plait_count_write (at, entry->key.len);
  at = plait_count_write (at, entry->value.len);
  if (entry->key.len > 0)
    at = mempcpy (at, entry->key.data, entry->key.len);
  if (entry->value.len > 0)
    at = mempcpy (at, entry->value.data, entry->value.len);
  return at;
}

static inline const char *
plait_entry_read (const char *at, PlaitEntry *entry)
{
  guint64 key_size;
  guint64 value_size;

  at = plait_count_read (at, &entry->number);
  at = plait_count_read (at, &key_size);
  at = plait_count_read (at, &value_size);
  entry->key = (PlaitSpan){ at, (gsize) key_size };
  entry->value = (PlaitSpan){ at + key_size, (gsize) value_size };
  return plait_span_end (entry->value);
}

static inline void
plait_entry_append (GString *out, const PlaitEntry *entry)
{
  gsize start = out->len;

  g_string_set_size (out, start + plait_entry_get_size (entry));
  plait_entry_write (out->str + start, entry);
}
