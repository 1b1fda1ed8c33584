/* GLib would also take the path of any file for a zone, or a rule such as UTC+2, which it reads as
 * two hours behind. So it is only ever given a name from the database's own list. */
#include "engine/record/zone.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/record/iso-time.h"

#define MAX_NAME_BYTES 64

typedef struct
{
  char *name;
  GTimeZone *rules; /* Atomic, and NULL until it is first used. */
} Zone;

static void
add_zone (GHashTable *zones, const char *name)
{
  g_hash_table_insert (zones, g_ascii_strdown (name, -1),
                       g_memdup2 (&(Zone){ g_strdup (name), NULL }, sizeof (Zone)));
}

/* The list has the lines "Z NAME ..." for a zone, and "L TARGET NAME" for another name of one. */
static gpointer
read_zones (gpointer unused)
{
  const char *folder = g_getenv ("TZDIR");
  g_autofree char *path = g_build_filename (folder != NULL ? folder : "/usr/share/zoneinfo",
                                            "tzdata.zi", NULL);
  g_autofree char *text = NULL;
  GHashTable *zones = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) lines = g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "",
                                     "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (lines[i], " ", 4);

      if (g_strv_length (words) > 2 && (g_str_equal (words[0], "Z") || g_str_equal (words[0], "L")))
        add_zone (zones, words[words[0][0] == 'Z' ? 1 : 2]);
    }

  return zones;
}

/* By their names in small letters. They last as long as the process. */
static GHashTable *
get_zones (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_zones, NULL);
}

static GTimeZone *
find_rules (PlaitSpan name)
{
  char key[MAX_NAME_BYTES] = { 0 };

  if (name.len >= sizeof key || plait_span_holds_nul (name))
    return NULL;

  for (gsize i = 0; i < name.len; i++)
    key[i] = g_ascii_tolower (name.data[i]);

  Zone *zone = g_hash_table_lookup (get_zones (), key);

  if (zone == NULL)
    return NULL;

  if (g_atomic_pointer_get (&zone->rules) == NULL)
    {
      GTimeZone *rules = g_time_zone_new_identifier (zone->name);

      if (rules != NULL && !g_atomic_pointer_compare_and_exchange (&zone->rules, NULL, rules))
        g_time_zone_unref (rules);
    }

  return g_atomic_pointer_get (&zone->rules);
}

/* The zone of the city @typed, or else the one that is spelled nearly so. NULL if there is none. */
static const char *
suggest_zone (const char *typed)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  GHashTableIter iter;
  Zone *zone;

  g_hash_table_iter_init (&iter, get_zones ());
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &zone))
    {
      const char *slash = strrchr (zone->name, '/');

      /* The sign of Etc/GMT+2 is the opposite of what it seems. */
      if (g_str_has_prefix (zone->name, "Etc/") || g_ascii_strcasecmp (zone->name, typed) == 0)
        continue;
      if (slash != NULL && g_ascii_strcasecmp (slash + 1, typed) == 0)
        return zone->name;
      if (slash != NULL)
        g_ptr_array_add (names, zone->name);
    }

  return names->len > 0 ? plait_suggest_name (typed, (const char *const *) names->pdata) : NULL;
}

static gboolean
refuse_name (PlaitSpan name, GError **error)
{
  g_autofree char *typed = plait_message_excerpt (name);
  const char *meant = suggest_zone (typed);

  if (g_hash_table_size (get_zones ()) == 0)
    return plait_set_error (
        error, PLAIT_ERROR_FILE,
        _ ("This computer has no list of time zones, so “%s” is not known. Install the package tzdata."),
        typed);
  if (meant != NULL)
    return plait_set_error (error, PLAIT_ERROR_SYNTAX,
                            _ ("There is no time zone “%s”. Did you mean “%s”?"), typed, meant);
  return plait_set_error (
      error, PLAIT_ERROR_SYNTAX,
      _ ("There is no time zone “%s”. Give a name such as 'Europe/Oslo', or an offset such as '+02:00'."),
      typed);
}

gboolean
plait_zone_find_offset (PlaitSpan name, gint64 epoch, int *offset, GError **error)
{
  PlaitSpan rest = plait_span_equal (name, PLAIT_SPAN ("UTC")) ? PLAIT_SPAN ("Z") : name;

  if (plait_iso_take_offset (&rest, offset) && rest.len == 0 && ABS (*offset) < 24 * 60)
    return TRUE;

  GTimeZone *rules = find_rules (name);

  if (rules == NULL)
    return refuse_name (name, error);

  /* Before standard time, offsets had seconds too. Leaving those out keeps the moment the same. */
  *offset = g_time_zone_get_offset (
                rules, g_time_zone_find_interval (rules, G_TIME_TYPE_UNIVERSAL, epoch)) /
            60;
  return TRUE;
}
