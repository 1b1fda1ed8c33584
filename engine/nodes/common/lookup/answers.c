/* Answers the asks in one part of a lookup that has spilled. A first pass measures each key's rows.
 * A second sets them side by side, and copies them into the answers. The rows of a large group go
 * to a file instead, through a buffer, so one key may have more of them than memory holds. */
#include "engine/nodes/common/lookup/lookup-private.h"

/* A group beyond this is read where it is filed, and not copied for each row that asks. */
#define MAX_COPIED_BYTES 2048

/* A large group's buffer takes this fraction of a thread's memory. */
#define BUFFERS_PER_SHARE 32

typedef struct
{
  guint64 size;      /* Of the rows that it gives, as entries. */
  guint64 chosen;    /* Its last row if that is what it gives, and else its first. */
  char *buffer;      /* A byte for an answer's flags stands before it. */
  PlaitExtent filed; /* Of a large group, what has been written so far. */
  guint n_buffered;
  guint8 n_asks; /* Up to two, in the second pass. */
  guint8 is_asked_for;
  guint8 has_several;
} Group;

typedef struct
{
  PlaitLookup *lookup;
  PlaitNames *keys;
  GArray *groups;
  char *buffers;
  PlaitTape *answers;
} Part;

static void
part_clear (Part *part)
{
  plait_names_free (part->keys);
  g_array_unref (part->groups);
  g_free (part->buffers);
  plait_tape_free (part->answers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Part, part_clear)

static inline gboolean
is_ask (const PlaitEntry *entry)
{
  return entry->value.len == 0;
}

static inline gboolean
gives_one_row (const Part *part)
{
  return part->lookup->mode == PLAIT_LOOKUP_FIRST || part->lookup->mode == PLAIT_LOOKUP_LAST;
}

static inline Group *
get_group (const Part *part, guint number)
{
  return number != PLAIT_NO_NAME ? &g_array_index (part->groups, Group, number) : NULL;
}

static void
note_repeat (PlaitLookup *lookup, guint64 row)
{
  g_mutex_lock (&lookup->lock);
  lookup->first_repeat = MIN (lookup->first_repeat, row);
  g_mutex_unlock (&lookup->lock);
}

static void
measure_row (Part *part, const PlaitEntry *entry, guint64 *first_repeat)
{
  PlaitLookupMode mode = part->lookup->mode;
  guint number = plait_names_add (part->keys, entry->key);
  gsize size = plait_entry_get_size (&(PlaitEntry){ entry->number, .value = entry->value });

  if (number == part->groups->len)
    {
      Group first = { size, entry->number, .is_asked_for = mode == PLAIT_LOOKUP_GROUPS };

      g_array_append_val (part->groups, first);
      return;
    }

  Group *group = get_group (part, number);

  group->has_several = TRUE;
  *first_repeat = MIN (*first_repeat, entry->number);
  if (mode == PLAIT_LOOKUP_LAST)
    *group = (Group){ size, entry->number, .has_several = TRUE };
  else if (mode != PLAIT_LOOKUP_FIRST)
    group->size += size;
}

static gboolean
is_too_large (const Part *part, guint64 buffer_bytes)
{
  guint64 table_bytes = plait_names_get_size (part->keys) + part->groups->len * sizeof (Group);

  return part->groups->len > 1 && table_bytes + buffer_bytes > part->lookup->workspace->share;
}

static PlaitPartOutcome
measure (Part *part, const PlaitTape *tape, GError **error)
{
  g_auto (PlaitTapeReader) reader = { .tape = tape };
  guint64 first_repeat = PLAIT_NO_NUMBER;
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    if (is_ask (&entry))
      {
        Group *group = get_group (part, plait_names_find (part->keys, entry.key));

        if (group != NULL)
          group->is_asked_for = TRUE;
      }
    else
      {
        measure_row (part, &entry, &first_repeat);
        if (is_too_large (part, 0))
          return PLAIT_PART_TOO_LARGE;
      }

  note_repeat (part->lookup, first_repeat);
  return plait_tape_reader_check (&reader, error) ? PLAIT_PART_DONE : PLAIT_PART_FAILED;
}

static inline gboolean
is_large (const Group *group)
{
  return group->size > MAX_COPIED_BYTES;
}

static inline gsize
get_room (const Part *part, const Group *group)
{
  gsize most = MAX (part->lookup->workspace->share / BUFFERS_PER_SHARE, MAX_COPIED_BYTES);

  return (gsize) MIN (group->size, most);
}

static PlaitPartOutcome
make_room (Part *part, GError **error)
{
  gsize total = 0;

  for (guint i = 0; i < part->groups->len; i++)
    if (get_group (part, i)->is_asked_for)
      total += 1 + get_room (part, get_group (part, i));
  if (is_too_large (part, total))
    return PLAIT_PART_TOO_LARGE;

  char *next = part->buffers = g_malloc (total);

  for (guint i = 0; i < part->groups->len; i++)
    {
      Group *group = get_group (part, i);

      if (!group->is_asked_for)
        continue;
      if (is_large (group) && !plait_spill_file_reserve (part->lookup->large_groups, group->size,
                                                         &group->filed.start, error))
        return PLAIT_PART_FAILED;

      group->filed.end = group->filed.start;
      group->buffer = next + 1;
      next = group->buffer + get_room (part, group);
    }

  return PLAIT_PART_DONE;
}

static gboolean
file_bytes (const Part *part, Group *group, PlaitSpan bytes, GError **error)
{
  guint64 offset = group->filed.end;

  group->filed.end += bytes.len;
  return plait_spill_file_write (part->lookup->large_groups, offset, bytes, error);
}

static gboolean
flush (const Part *part, Group *group, GError **error)
{
  PlaitSpan buffered = { group->buffer, group->n_buffered };

  group->n_buffered = 0;
  return file_bytes (part, group, buffered, error);
}

static gboolean
place_row (const Part *part, Group *group, const PlaitEntry *entry, GError **error)
{
  PlaitEntry row = { entry->number, .value = entry->value };
  gsize size = plait_entry_get_size (&row);
  gsize room = get_room (part, group);

  if (gives_one_row (part))
    plait_marks_add (&part->lookup->marks, row.number, PLAIT_MARK_MATCHED);
  if (gives_one_row (part) && row.number != group->chosen)
    return TRUE;
  if (group->n_buffered + size > room && !flush (part, group, error))
    return FALSE;

  if (size > room)
    {
      g_autofree char *alone = g_malloc (size);

      plait_entry_write (alone, &row);
      return file_bytes (part, group, (PlaitSpan){ alone, size }, error);
    }

  plait_entry_write (group->buffer + group->n_buffered, &row);
  group->n_buffered += (guint) size;
  return TRUE;
}

static gboolean
answer (Part *part, Group *group, guint64 number, GError **error)
{
  char flags = (char) ((group->has_several ? PLAIT_ANSWER_HAS_SEVERAL : 0) |
                       (group->n_asks == 1 ? PLAIT_ANSWER_IS_SECOND : 0));
  char reference[1 + sizeof group->filed] = { (char) (flags | PLAIT_ANSWER_IS_FILED) };
  PlaitEntry entry = { number, .value = { group->buffer - 1, 1 + group->n_buffered } };

  group->n_asks += group->n_asks < 2;
  group->buffer[-1] = flags;
  if (is_large (group))
    {
      if (!flush (part, group, error))
        return FALSE;

      memcpy (reference + 1, &group->filed, sizeof group->filed);
      entry.value = (PlaitSpan){ reference, sizeof reference };
    }

  return plait_tape_append (part->answers, &entry, error);
}

static gboolean
place_and_answer (Part *part, const PlaitTape *tape, GError **error)
{
  g_auto (PlaitTapeReader) reader = { .tape = tape };
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    {
      Group *group = get_group (part, plait_names_find (part->keys, entry.key));

      if (group == NULL || !group->is_asked_for)
        continue;

      gboolean is_kept = is_ask (&entry) ? answer (part, group, entry.number, error)
                                         : place_row (part, group, &entry, error);

      if (!is_kept)
        return FALSE;
    }

  if (!plait_tape_reader_check (&reader, error))
    return FALSE;

  for (guint i = 0; part->lookup->mode == PLAIT_LOOKUP_GROUPS && i < part->groups->len; i++)
    if (!answer (part, get_group (part, i), get_group (part, i)->chosen, error))
      return FALSE;
  return TRUE;
}

PlaitPartOutcome
plait_lookup_answer_part (gpointer state, const PlaitTape *tape, GError **error)
{
  PlaitLookup *lookup = state;
  g_auto (Part) part = {
    .lookup = lookup,
    .keys = plait_names_new (),
    .groups = g_array_new (FALSE, FALSE, sizeof (Group)),
    .answers = plait_tape_set_begin (lookup->answers),
  };
  PlaitPartOutcome outcome = measure (&part, tape, error);

  if (outcome == PLAIT_PART_DONE)
    outcome = make_room (&part, error);
  if (outcome != PLAIT_PART_DONE)
    return outcome;

  if (!place_and_answer (&part, tape, error) ||
      !plait_tape_set_add (lookup->answers, g_steal_pointer (&part.answers), error))
    return PLAIT_PART_FAILED;
  return PLAIT_PART_DONE;
}
