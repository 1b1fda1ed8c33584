#include "engine/record/names.h"

#include "engine/base/fetch.h"
#include "engine/base/hash.h"
#include "engine/record/json.h"

#define FIRST_SLOTS 16

typedef struct
{
  guint32 hash;
  guint32 count; /* The name's number plus one, so that zero is an empty slot. */
} Slot;

struct _PlaitNames
{
  GString *text; /* Every name, each followed by a NUL. */
  gsize *starts; /* Offsets into @text, and one more for its end. */
  guint n_names; /* At most half of @n_slots. */
  Slot *slots;   /* Open addressing. */
  gsize n_slots; /* A power of two. */
};

PlaitNames *
plait_names_new (void)
{
  PlaitNames *names = g_new0 (PlaitNames, 1);

  names->text = g_string_new (NULL);
  names->starts = g_new0 (gsize, FIRST_SLOTS / 2 + 1);
  names->slots = g_new0 (Slot, FIRST_SLOTS);
  names->n_slots = FIRST_SLOTS;
  return names;
}

void
plait_names_free (PlaitNames *names)
{
  if (names == NULL)
    return;

  g_string_free (names->text, TRUE);
  g_free (names->starts);
  g_free (names->slots);
  g_free (names);
}

guint
plait_names_get_count (const PlaitNames *names)
{
  return names->n_names;
}

guint64
plait_names_get_size (const PlaitNames *names)
{
  /* Two old slots for each name stand beside four new ones. */
  return names->text->len + (guint64) names->n_names * (sizeof *names->starts + 6 * sizeof (Slot));
}

PlaitSpan
plait_names_get (const PlaitNames *names, guint number)
{
  return plait_span_between (names->text->str + names->starts[number],
                             names->text->str + names->starts[number + 1] - 1);
}

static inline guint32
hash_of (PlaitSpan name)
{
  return (guint32) plait_key_hash (name);
}

/* The slot that holds @name, or else the empty one where it belongs. */
static inline Slot *
find_slot (const PlaitNames *names, PlaitSpan name, guint32 hash)
{
  for (gsize place = hash;; place++)
    {
      Slot *slot = &names->slots[place & (names->n_slots - 1)];

      if (slot->count == 0 ||
          (slot->hash == hash && plait_span_equal (plait_names_get (names, slot->count - 1), name)))
        return slot;
    }
}

static void
grow (PlaitNames *names)
{
  g_autofree Slot *old_slots = names->slots;
  gsize n_old = names->n_slots;

  names->n_slots *= 2;
  names->slots = g_new0 (Slot, names->n_slots);
  names->starts = g_renew (gsize, names->starts, names->n_slots / 2 + 1);
  plait_fetch_prepare (names->slots);
  plait_fetch_prepare (names->starts);
  plait_fetch_prepare (names->text->str);

  for (gsize i = 0; i < n_old; i++)
    {
      if (old_slots[i].count == 0)
        continue;

      gsize place = old_slots[i].hash;

      while (names->slots[place & (names->n_slots - 1)].count != 0)
        place++;
      names->slots[place & (names->n_slots - 1)] = old_slots[i];
    }
}

static inline guint
add_hashed (PlaitNames *names, PlaitSpan name, guint32 hash)
{
  if (names->n_names == names->n_slots / 2)
    grow (names);

  Slot *slot = find_slot (names, name, hash);

  if (slot->count == 0)
    {
      plait_append (names->text, name);
      g_string_append_c (names->text, '\0');
      names->starts[++names->n_names] = names->text->len;
      *slot = (Slot){ hash, names->n_names };
    }

  return slot->count - 1;
}

guint
plait_names_add (PlaitNames *names, PlaitSpan name)
{
  return add_hashed (names, name, hash_of (name));
}

guint
plait_names_find (const PlaitNames *names, PlaitSpan name)
{
  /* An empty slot gives one less than zero, which is PLAIT_NO_NAME. */
  return find_slot (names, name, hash_of (name))->count - 1;
}

/* Hashes a burst of names, and asks for the memory that finding each is likely to need. */
static void
fetch_burst (const PlaitNames *names, const PlaitSpan *block, guint count, guint32 *hashes)
{
  guint likely[PLAIT_FETCH_BURST];

  for (guint i = 0; i < count; i++)
    {
      hashes[i] = hash_of (block[i]);
      __builtin_prefetch (&names->slots[hashes[i] & (names->n_slots - 1)]);
    }

  for (guint i = 0; i < count; i++)
    {
      const Slot *slot = &names->slots[hashes[i] & (names->n_slots - 1)];

      likely[i] = slot->hash == hashes[i] && slot->count > 0 ? slot->count - 1 : 0;
      __builtin_prefetch (&names->starts[likely[i]]);
    }

  for (guint i = 0; i < count; i++)
    __builtin_prefetch (names->text->str + names->starts[likely[i]]);
}

void
plait_names_add_many (PlaitNames *names, const PlaitSpan *many, guint count, guint *numbers)
{
  guint32 hashes[PLAIT_FETCH_BURST];

  for (guint i = 0; i < count; i++)
    {
      if (i % PLAIT_FETCH_BURST == 0)
        fetch_burst (names, many + i, MIN (PLAIT_FETCH_BURST, count - i), hashes);

      numbers[i] = PLAIT_NO_NAME;
      if (!plait_span_is_absent (many[i]))
        numbers[i] = add_hashed (names, many[i], hashes[i % PLAIT_FETCH_BURST]);
    }
}

void
plait_names_find_many (const PlaitNames *names, const PlaitSpan *many, guint count, guint *numbers)
{
  guint32 hashes[PLAIT_FETCH_BURST];

  for (guint i = 0; i < count; i++)
    {
      if (i % PLAIT_FETCH_BURST == 0)
        fetch_burst (names, many + i, MIN (PLAIT_FETCH_BURST, count - i), hashes);

      numbers[i] = PLAIT_NO_NAME;
      if (!plait_span_is_absent (many[i]))
        numbers[i] = find_slot (names, many[i], hashes[i % PLAIT_FETCH_BURST])->count - 1;
    }
}

guint
plait_names_add_numbered (PlaitNames *names, PlaitSpan stem, const char *glue, guint *last)
{
  g_autoptr (GString) name = g_string_new_len (stem.data, (gssize) stem.len);

  while (plait_names_find (names, plait_span_of_string (name)) != PLAIT_NO_NAME)
    {
      g_string_truncate (name, stem.len);
      g_string_append_printf (name, "%s%u", glue, ++*last);
    }

  return plait_names_add (names, plait_span_of_string (name));
}

guint
plait_names_add_unique (PlaitNames *names, PlaitSpan stem, const char *glue)
{
  guint last = 1;

  return plait_names_add_numbered (names, stem, glue, &last);
}

void
plait_names_add_members (PlaitNames *names, PlaitSpan object, GString *scratch)
{
  PlaitJsonIter iter = plait_json_iter (object);

  /* Records mostly have the same names in the same order, and comparing is quicker than hashing. */
  for (guint next = 0; iter.has_names && plait_json_iter_next (&iter); next++)
    if (next >= names->n_names || !plait_json_text_equal (iter.name, plait_names_get (names, next)))
      next = plait_names_add (names, plait_json_text (iter.name, scratch));
}

GStrv
plait_names_dup_list (const PlaitNames *names)
{
  GStrv list = g_new0 (char *, names->n_names + 1);

  for (guint i = 0; i < names->n_names; i++)
    list[i] = plait_span_dup (plait_names_get (names, i));
  return list;
}
