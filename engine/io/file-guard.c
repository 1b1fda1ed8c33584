#include "engine/io/file-guard.h"

#include <unistd.h>
#include <xxhash.h>

/* Makes the XXH3 functions use the processor's widest vector instructions. */
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

#define REREAD_BYTES ((gsize) 256 << 10)

struct _PlaitFileGuard
{
  int fd;
  off_t start;
  off_t position;
  XXH3_state_t *hash; /* Of the bytes between those two. */

  struct stat status;   /* As it was when the last check began. */
  off_t checked;        /* How far that check has got. */
  XXH3_state_t *rehash; /* NULL unless it is under way. */
};

static XXH3_state_t *
hash_new (void)
{
  XXH3_state_t *hash = XXH3_createState ();

  if (XXH3_64bits_reset (hash) != XXH_OK)
    abort ();
  return hash;
}

PlaitFileGuard *
plait_file_guard_new (int fd, const struct stat *status)
{
  PlaitFileGuard *guard = g_new (PlaitFileGuard, 1);
  off_t start = lseek (fd, 0, SEEK_CUR);

  *guard = (PlaitFileGuard){ fd, start, start, hash_new (), *status, start, NULL };
  return guard;
}

void
plait_file_guard_free (PlaitFileGuard *guard)
{
  XXH3_freeState (guard->hash);
  XXH3_freeState (guard->rehash);
  g_free (guard);
}

void
plait_file_guard_add (PlaitFileGuard *guard, PlaitSpan bytes)
{
  XXH3_64bits_update (guard->hash, bytes.data, bytes.len);
  guard->position += (off_t) bytes.len;
}

/* Unlike the time of its last write, that of its last change cannot be set back. */
static gboolean
is_untouched (const struct stat *before, const struct stat *now)
{
  return before->st_size == now->st_size && before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
         before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

static PlaitGuardVerdict
reread_some (PlaitFileGuard *guard)
{
  gsize wanted = MIN ((gsize) (guard->position - guard->checked), REREAD_BYTES);
  g_autofree char *bytes = g_malloc (wanted);
  gssize count = TEMP_FAILURE_RETRY (pread (guard->fd, bytes, wanted, guard->checked));

  if (count > 0)
    {
      XXH3_64bits_update (guard->rehash, bytes, (gsize) count);
      guard->checked += count;
      return PLAIT_GUARD_CHECKING;
    }

  if (XXH3_64bits_digest (guard->rehash) != XXH3_64bits_digest (guard->hash))
    return PLAIT_GUARD_OVERWRITTEN;

  XXH3_freeState (g_steal_pointer (&guard->rehash));
  return PLAIT_GUARD_SOUND;
}

PlaitGuardVerdict
plait_file_guard_check (PlaitFileGuard *guard, gboolean at_end)
{
  struct stat now;

  if (guard->rehash != NULL)
    return reread_some (guard);
  if (fstat (guard->fd, &now) != 0 || is_untouched (&guard->status, &now))
    return PLAIT_GUARD_SOUND;
  if (now.st_size < guard->status.st_size)
    return PLAIT_GUARD_CUT_SHORT;

  /* Each check is twice as long as the last, so together they read the file about twice. */
  if (!at_end && guard->position - guard->start <= 2 * (guard->checked - guard->start))
    return PLAIT_GUARD_SOUND;

  guard->status = now;
  guard->checked = guard->start;
  guard->rehash = hash_new ();
  return PLAIT_GUARD_CHECKING;
}
