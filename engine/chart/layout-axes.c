/* Lays out a chart's axes: as many ticks and labels as fit, the grid, and the titles. */
#include <math.h>

#include "engine/chart/bins.h"
#include "engine/chart/layout-private.h"

#define GAP PLAIT_LAYOUT_GAP
#define TICK_LENGTH 4
#define MAX_TICKS 40
#define MAX_Y_TICKS 10

/* In lines of text: the least height between two ticks, and the least that has room for a title
 * that only names the field. */
#define Y_TICK_LINES 1.6
#define TITLED_LINES 14

/* Labels that do not fit side by side slant, and then take up to this share of the height. */
#define SLANT (-40)
#define SLANT_SINE 0.643
#define SLANT_COSINE 0.766
#define MAX_SLANTED_SHARE 0.33

/* In lines of text: the width from which a label is cut, sooner than slanted. */
#define LEVEL_LABEL_LINES 5

/* A narrow space, since a comma or a point would mean decimals to some readers. */
#define THOUSANDS_MARK "\u202f"

typedef struct
{
  double value;
  char *text;
} Tick;

static void
clear_tick (gpointer tick)
{
  g_free (((Tick *) tick)->text);
}

static GArray *
make_ticks (void)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (Tick));

  g_array_set_clear_func (ticks, clear_tick);
  return ticks;
}

/* Four digits stay together, as those of a year should, unless other ticks have more. */
static char *
dup_tick_text (const PlaitBins *bins, guint edge, gboolean has_thousands)
{
  g_autofree char *plain = plait_bins_dup_edge_text (bins, edge);
  GString *text = g_string_new (plain);
  gssize first = plain[0] == '-';

  for (gssize at = (gssize) strcspn (plain, ".e") - 3; has_thousands && at > first; at -= 3)
    g_string_insert (text, at, THOUSANDS_MARK);
  return g_string_free (text, FALSE);
}

/* The range is widened to round numbers. */
static GArray *
list_number_ticks (const PlaitAxis *axis, double wanted, PlaitAxisRange *range)
{
  PlaitBins bins = plait_bins_choose (axis->least, axis->greatest,
                                      (guint) CLAMP (wanted, 1, MAX_TICKS), axis->is_whole);
  GArray *ticks = make_ticks ();

  if (bins.count > 1 && plait_bins_get_edge (&bins, bins.count - 1) == axis->greatest)
    bins.count--;

  *range = (PlaitAxisRange){ plait_bins_get_edge (&bins, 0),
                             plait_bins_get_edge (&bins, bins.count) };
  for (guint i = 0; i <= bins.count; i++)
    {
      Tick tick = { plait_bins_get_edge (&bins, i),
                    dup_tick_text (&bins, i, MAX (-range->start, range->end) >= 10000) };

      g_array_append_val (ticks, tick);
    }

  return ticks;
}

/* Short periods are thinned out later, so that a year has ticks for months and not just quarters.
 */
static GArray *
list_time_ticks (const PlaitAxis *axis, double wanted, PlaitAxisRange *range)
{
  const PlaitPeriod *period = plait_period_choose (axis->period, axis->least, axis->greatest,
                                                   (guint) CLAMP (3 * wanted, 12, MAX_TICKS));
  const PlaitPeriod *day = plait_period_get (PLAIT_CHART_DAY);
  gboolean is_one_day = plait_period_find (day, axis->least) ==
                        plait_period_find (day, axis->greatest);
  double padding = axis->greatest > axis->least ? 0 : 1;
  GArray *ticks = make_ticks ();

  *range = (PlaitAxisRange){ axis->least - padding, axis->greatest + padding };
  for (gint64 i = plait_period_find (period, axis->least);
       i <= plait_period_find (period, axis->greatest); i++)
    if (plait_period_get_start (period, i) >= range->start)
      {
        Tick tick = { plait_period_get_start (period, i),
                      plait_period_dup_text (period, i, is_one_day) };

        g_array_append_val (ticks, tick);
      }

  return ticks;
}

static GArray *
list_label_ticks (const PlaitAxis *axis, PlaitAxisRange *range)
{
  GArray *ticks = make_ticks ();

  *range = (PlaitAxisRange){ -0.5, axis->labels->len - 0.5 };
  for (guint i = 0; i < axis->labels->len; i++)
    {
      Tick tick = { i, g_strdup (axis->labels->pdata[i]) };

      g_array_append_val (ticks, tick);
    }

  return ticks;
}

/* Only periods can be more than these many, and their labels are all alike. */
static double
measure_widest (const PlaitLayout *layout, const GArray *ticks)
{
  double widest = 0;

  for (guint i = 0; i < MIN (ticks->len, 2 * MAX_TICKS); i++)
    widest = fmax (widest, plait_layout_measure (layout, g_array_index (ticks, Tick, i).text));
  return widest;
}

static GArray *
list_x_ticks (PlaitLayout *layout)
{
  const PlaitAxis *axis = &layout->chart->x;
  double wanted = layout->drawing->plot.width / (LEVEL_LABEL_LINES * layout->paper->line_height);

  if (axis->labels != NULL)
    return list_label_ticks (axis, &layout->x);
  return axis->scale == PLAIT_SCALE_TIME ? list_time_ticks (axis, wanted, &layout->x)
                                         : list_number_ticks (axis, wanted, &layout->x);
}

/* A title that is longer than the plot is high may reach down to @bottom. */
static void
add_y_axis (PlaitLayout *layout, double bottom)
{
  PlaitBox *plot = &layout->drawing->plot;
  double line = layout->paper->line_height;
  g_autoptr (GArray) ticks = list_number_ticks (
      &layout->chart->y, MIN (plot->height / (Y_TICK_LINES * line), MAX_Y_TICKS), &layout->y);
  double room = fmin (measure_widest (layout, ticks), plot->width / 3);
  double width = ceil (line + room + 2 * GAP);
  double length = CLAMP (plait_layout_measure (layout, layout->chart->y.title), plot->height,
                         bottom - plot->y);

  plait_layout_add_caption (layout, layout->chart->y.title,
                            (PlaitCaption){ .ink = PLAIT_CHART_INK_TEXT,
                                            .x = plot->x + line / 2,
                                            .y = plot->y + length / 2,
                                            .align = 0.5,
                                            .angle = -90,
                                            .room = MIN (length + line, bottom - plot->y) });
  plot->x += width;
  plot->width = MAX (plot->width - width, 1);

  for (guint i = 0; i < ticks->len; i++)
    {
      const Tick *tick = &g_array_index (ticks, Tick, i);
      double y = round (plait_layout_map_y (layout, tick->value));

      plait_layout_add_box (layout,
                            tick->value == 0 ? PLAIT_CHART_INK_BASELINE : PLAIT_CHART_INK_GRID,
                            (PlaitBox){ plot->x, y, plot->width, 1 });
      plait_layout_add_caption (layout, tick->text,
                                (PlaitCaption){ .ink = PLAIT_CHART_INK_FAINT_TEXT,
                                                .x = plot->x - GAP,
                                                .y = y,
                                                .align = 1,
                                                .room = room + 1 });
    }
}

/* How many ticks share a label, if each label needs @width. */
static guint
count_stride (const PlaitLayout *layout, const GArray *ticks, double width)
{
  if (ticks->len < 2)
    return 1;

  double spacing = plait_layout_map_x (layout, g_array_index (ticks, Tick, 1).value) -
                   plait_layout_map_x (layout, g_array_index (ticks, Tick, 0).value);

  return (guint) CLAMP (ceil (width / spacing), 1, ticks->len);
}

/* @needed is the width that a label must have to itself. */
static void
add_level_labels (PlaitLayout *layout, const GArray *ticks, double needed, double widest)
{
  const PlaitBox *plot = &layout->drawing->plot;
  guint stride = count_stride (layout, ticks, needed + GAP);
  double room = needed < widest ? plot->width * stride / ticks->len - GAP : widest + 1;
  double half = MIN (room, widest) / 2;

  for (guint i = 0; i < ticks->len; i += stride)
    {
      const Tick *tick = &g_array_index (ticks, Tick, i);
      double x = plait_layout_map_x (layout, tick->value);

      if (layout->chart->x.labels == NULL || stride > 1)
        plait_layout_add_box (layout, PLAIT_CHART_INK_BASELINE,
                              (PlaitBox){ round (x), plot->y + plot->height, 1, TICK_LENGTH });
      plait_layout_add_caption (layout, tick->text,
                                (PlaitCaption){ .ink = PLAIT_CHART_INK_FAINT_TEXT,
                                                .x = MIN (x, layout->paper->width - half - 1),
                                                .y = plot->y + plot->height + TICK_LENGTH +
                                                     layout->paper->line_height / 2,
                                                .align = 0.5,
                                                .room = room });
    }
}

static void
add_slanted_labels (PlaitLayout *layout, const GArray *ticks, double room)
{
  const PlaitBox *plot = &layout->drawing->plot;
  guint stride = count_stride (layout, ticks, layout->paper->line_height);

  for (guint i = 0; i < ticks->len; i += stride)
    {
      const Tick *tick = &g_array_index (ticks, Tick, i);
      double x = plait_layout_map_x (layout, tick->value);

      plait_layout_add_caption (layout, tick->text,
                                (PlaitCaption){ .ink = PLAIT_CHART_INK_FAINT_TEXT,
                                                .x = x,
                                                .y = plot->y + plot->height + GAP,
                                                .align = 1,
                                                .angle = SLANT,
                                                .room = MIN (room + 1, (x - GAP) / SLANT_COSINE) });
    }
}

void
plait_layout_add_axes (PlaitLayout *layout)
{
  const PlaitAxis *axis = &layout->chart->x;
  PlaitBox *plot = &layout->drawing->plot;
  double line = layout->paper->line_height;
  double bottom = plot->y + plot->height;
  gboolean is_telling = !g_str_equal (axis->title, layout->chart->names[PLAIT_CHART_X]);
  gboolean has_title = layout->paper->stands_alone ||
                       plot->height >= TITLED_LINES * line / (is_telling ? 2 : 1);
  g_autoptr (GArray) ticks = list_x_ticks (layout);
  double widest = measure_widest (layout, ticks);

  /* Numbers and dates can be thinned out, but every category needs its name. */
  gboolean has_names = axis->labels != NULL && axis->scale != PLAIT_SCALE_TIME;
  double needed = has_names ? MIN (widest, LEVEL_LABEL_LINES * line) : widest;
  gboolean slants = has_names &&
                    (needed + GAP) * ticks->len > plot->width - LEVEL_LABEL_LINES * line;
  double slanted_room = MIN (widest, MAX_SLANTED_SHARE * plot->height / SLANT_SINE);
  double labels_height = TICK_LENGTH + (slants ? slanted_room * SLANT_SINE + line / 2 : line);

  /* The top tick's label stands half a line above the plot. */
  plot->y = round (plot->y + line / 2);
  plot->height = MAX (floor (bottom - plot->y - labels_height - (has_title ? line : 0)), 1);
  if (axis->labels == NULL)
    plot->width = MAX (plot->width - widest / 2, 1);

  add_y_axis (layout, bottom);
  if (slants)
    add_slanted_labels (layout, ticks, slanted_room);
  else
    add_level_labels (layout, ticks, needed, widest);
  if (has_title)
    plait_layout_add_caption (layout, axis->title,
                              (PlaitCaption){ .ink = PLAIT_CHART_INK_TEXT,
                                              .x = plot->x + plot->width / 2,
                                              .y = bottom - line / 2,
                                              .align = 0.5,
                                              .room = plot->width });
}
