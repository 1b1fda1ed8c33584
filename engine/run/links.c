#include "engine/run/links.h"

#define STRETCHES_PER_PAGE 4096

/* A packed number has six bits in each byte, and one of these marks, so it holds no line feed. */
#define DIGIT_BITS 6
#define DIGIT_MASK 0x3f
#define MORE_DIGITS 0x80
#define LAST_DIGIT 0x40

/* One end of a stretch: its first spot, and whether the number counts up from link to link. */
typedef struct
{
  PlaitTrailSpot first;
  guint64 step;
} End;

/* Most nodes keep their records' order, so their links come in long stretches. */
typedef struct
{
  End from;
  End to;
  guint64 count;
} Stretch;

struct _PlaitLinks
{
  PlaitSpool *pages; /* Each record is a page of packed stretches. */
  GArray *stretches; /* Those after the last page. */
  GError *error;
};

PlaitLinks *
plait_links_new (PlaitBudget *budget)
{
  PlaitLinks *links = g_new0 (PlaitLinks, 1);

  links->pages = plait_spool_new (budget);
  links->stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  return links;
}

void
plait_links_free (PlaitLinks *links)
{
  plait_spool_unref (links->pages);
  g_array_unref (links->stretches);
  g_clear_error (&links->error);
  g_free (links);
}

static void
pack_number (GString *out, guint64 number)
{
  for (; number > DIGIT_MASK; number >>= DIGIT_BITS)
    g_string_append_c (out, (char) (MORE_DIGITS | (number & DIGIT_MASK)));
  g_string_append_c (out, (char) (LAST_DIGIT | number));
}

static guint64
unpack_number (const char **at)
{
  guint64 number = 0;

  for (guint shift = 0;; shift += DIGIT_BITS)
    {
      guchar digit = (guchar) (*at)[0];

      (*at)++;
      number |= (guint64) (digit & DIGIT_MASK) << shift;
      if ((digit & MORE_DIGITS) == 0)
        return number;
    }
}

static void
pack_end (GString *out, const End *end)
{
  pack_number (out, ((guint64) end->first.index * PLAIT_N_LANES + end->first.lane) * 2 + end->step);
  pack_number (out, end->first.number);
}

static End
unpack_end (const char **at)
{
  guint64 head = unpack_number (at);
  guint64 place = head / 2;
  PlaitTrailSpot first = { place % PLAIT_N_LANES, (guint) (place / PLAIT_N_LANES),
                           unpack_number (at) };

  return (End){ first, head % 2 };
}

static void
flush_page (PlaitLinks *links)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < links->stretches->len; i++)
    {
      const Stretch *stretch = &g_array_index (links->stretches, Stretch, i);

      pack_end (builder->text, &stretch->from);
      pack_end (builder->text, &stretch->to);
      pack_number (builder->text, stretch->count);
    }
  plait_batch_builder_end_record (builder);
  g_array_set_size (links->stretches, 0);

  g_autoptr (PlaitBatch) page = plait_batch_builder_finish (builder);

  if (links->error == NULL)
    plait_spool_append (links->pages, page, &links->error);
}

/* Whether @spot can follow the @count that @end has. The second spot settles the step. */
static gboolean
continues (const End *end, guint64 count, PlaitTrailSpot spot)
{
  guint64 distance = spot.number - end->first.number;

  if (spot.lane != end->first.lane || spot.index != end->first.index)
    return FALSE;
  return count == 1 ? distance <= 1 : distance == count * end->step;
}

void
plait_links_add (PlaitLinks *links, PlaitTrailSpot from, PlaitTrailSpot to)
{
  guint n_stretches = links->stretches->len;
  Stretch *last = n_stretches > 0 ? &g_array_index (links->stretches, Stretch, n_stretches - 1)
                                  : NULL;

  if (last != NULL && continues (&last->from, last->count, from) &&
      continues (&last->to, last->count, to))
    {
      last->from.step = from.number != last->from.first.number;
      last->to.step = to.number != last->to.first.number;
      last->count++;
      return;
    }

  Stretch stretch = { { from, 0 }, { to, 0 }, 1 };

  if (n_stretches == STRETCHES_PER_PAGE)
    flush_page (links);
  g_array_append_val (links->stretches, stretch);
}

static gboolean
read_page (PlaitLinks *links, guint64 number, GArray *stretches, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_spool_read (links->pages, number, error);

  if (batch == NULL)
    return FALSE;

  PlaitSpan page = plait_batch_get (batch, 0);

  g_array_set_size (stretches, 0);
  for (const char *at = page.data; at < plait_span_end (page);)
    {
      Stretch stretch;

      stretch.from = unpack_end (&at);
      stretch.to = unpack_end (&at);
      stretch.count = unpack_number (&at);
      g_array_append_val (stretches, stretch);
    }

  return TRUE;
}

static PlaitTrailSpot
find_spot (const End *end, guint64 link)
{
  return (PlaitTrailSpot){ end->first.lane, end->first.index,
                           end->first.number + link * end->step };
}

/* A stretch's links are all between the same two lanes, so their own order does not matter. */
static void
follow_stretches (const GArray *stretches, gboolean backwards, PlaitLinkFunc func, gpointer data)
{
  for (guint i = 0; i < stretches->len; i++)
    {
      const Stretch *stretch = &g_array_index (stretches, Stretch,
                                               backwards ? stretches->len - 1 - i : i);

      for (guint64 link = 0; link < stretch->count; link++)
        func (find_spot (&stretch->from, link), find_spot (&stretch->to, link), data);
    }
}

gboolean
plait_links_follow (PlaitLinks *links,
                    gboolean backwards,
                    PlaitLinkFunc func,
                    gpointer data,
                    GError **error)
{
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));

  if (links->stretches->len > 0)
    flush_page (links);
  if (links->error != NULL)
    {
      g_propagate_error (error, g_error_copy (links->error));
      return FALSE;
    }

  guint64 n_pages = plait_spool_get_n_records (links->pages);

  for (guint64 i = 0; i < n_pages; i++)
    {
      if (!read_page (links, backwards ? n_pages - 1 - i : i, stretches, error))
        return FALSE;
      follow_stretches (stretches, backwards, func, data);
    }

  return TRUE;
}
