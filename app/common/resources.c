#include "app/common/resources.h"

#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>

#include "engine/base/message.h"

#define UNITS "KMGT"

/* Above the size of a batch, and of a few batches in flight. */
#define OWN_MAPPING_BYTES (2 << 20)
#define KEPT_FREE_BYTES (8 << 20)

/* Returns 0 for what is no size. */
static double
parse_size (const char *text)
{
  g_autoptr (GRegex) form = g_regex_new ("^([0-9]+(?:\\.[0-9]+)?) ?(?:([" UNITS "])i?)?B?$",
                                         G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *number = NULL;
  g_autofree char *unit = NULL;
  const char *units = UNITS;
  gssize power = 0;

  if (!g_regex_match (form, text, 0, &match))
    return 0;

  number = g_match_info_fetch (match, 1);
  unit = g_match_info_fetch (match, 2);
  if (unit != NULL && *unit != '\0')
    power = strchr (units, g_ascii_toupper (*unit)) - units + 1;
  return g_ascii_strtod (number, NULL) * (double) (G_GUINT64_CONSTANT (1) << (10 * power));
}

static gboolean
read_size (const char *flag, const char *text, guint64 *bytes, GError **error)
{
  if (text == NULL)
    return TRUE;

  double size = parse_size (text);

  if (size >= 1 && size < (double) G_MAXINT64)
    {
      *bytes = (guint64) size;
      return TRUE;
    }

  g_autofree char *shown = plait_message_escape (plait_span_of_text (text));

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a size such as 512M or 20G, not “%s”."), flag, shown);
  return FALSE;
}

PlaitBudget *
plait_read_budget_flags (const char *memory, const char *temp_space, GError **error)
{
  guint64 memory_bytes = 0;
  guint64 space_bytes = 0;

  if (!read_size ("--memory", memory, &memory_bytes, error) ||
      !read_size ("--temp-space", temp_space, &space_bytes, error))
    return NULL;
  return plait_budget_new (memory_bytes, space_bytes);
}

/* By default each batch goes back to the kernel when it is freed, and the next faults in afresh. */
void
plait_tune_allocator (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, OWN_MAPPING_BYTES);
  mallopt (M_TRIM_THRESHOLD, KEPT_FREE_BYTES);
#endif

  /* Each thread's own heap would set aside 64 MiB of addresses. */
  struct rlimit addresses;

  if (getrlimit (RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
    plait_share_one_heap ();
}

/* By default each thread keeps what it has freed, where no other can use it. */
void
plait_share_one_heap (void)
{
#ifdef __GLIBC__
  mallopt (M_ARENA_MAX, 1);
#endif
}

void
plait_settle_signals (void)
{
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  signal (SIGCHLD, SIG_DFL);
}
