#include "ui/join/match-bar.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/join/row-filter.h"
#include "ui/widgets/controls.h"

#define BAR_HEIGHT 16
#define GAP 2

/* One row among a million still gets a part that can be seen and clicked. */
#define MIN_PART_WIDTH 14

struct _PlaitMatchBar
{
  AdwBin parent_instance;

  PlaitJoinSide counts;

  GtkLabel *name;
  GtkLabel *figures;
  GtkWidget *bar;
  GtkWidget *parts[PLAIT_N_ROW_FATES];
};

G_DEFINE_FINAL_TYPE (PlaitMatchBar, plait_match_bar, ADW_TYPE_BIN)

static void
measure_bar (GtkWidget *bar,
             GtkOrientation orientation,
             int for_size,
             int *minimum,
             int *natural,
             int *minimum_baseline,
             int *natural_baseline)
{
  *minimum = orientation == GTK_ORIENTATION_VERTICAL ? BAR_HEIGHT
                                                     : PLAIT_N_ROW_FATES * (MIN_PART_WIDTH + GAP);
  *natural = *minimum;
}

static void
allocate_bar (GtkWidget *bar, int width, int height, int baseline)
{
  PlaitMatchBar *self = PLAIT_MATCH_BAR (gtk_widget_get_ancestor (bar, PLAIT_TYPE_MATCH_BAR));
  gboolean is_mirrored = gtk_widget_get_direction (bar) == GTK_TEXT_DIR_RTL;
  guint64 rows_left = self->counts.rows;
  int spare = width + GAP;
  int x = 0;

  for (guint fate = 0; fate < PLAIT_N_ROW_FATES; fate++)
    spare -= gtk_widget_get_visible (self->parts[fate]) ? MIN_PART_WIDTH + GAP : 0;

  for (guint fate = 0; fate < PLAIT_N_ROW_FATES; fate++)
    {
      guint64 rows = plait_join_side_count (&self->counts, fate);

      if (rows == 0)
        continue;

      int share = (int) ((guint64) spare * rows / rows_left);
      int part = MIN_PART_WIDTH + share;

      gtk_widget_measure (self->parts[fate], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                          NULL);
      gtk_widget_size_allocate (
          self->parts[fate],
          &(GtkAllocation){ is_mirrored ? width - x - part : x, 0, part, height }, -1);
      x += part + GAP;
      spare -= share;
      rows_left -= rows;
    }
}

/* The input's label, and the title of the first node that feeds it. */
static char *
name_input (const PlaitPipeline *pipeline, const PlaitNode *node, guint input)
{
  const PlaitPort *port = node->ports.inputs->pdata[input];
  const PlaitWire *wire = plait_node_find_wire (node, port->name);

  return g_strdup_printf (
      "%s · %s", port->label,
      plait_node_get_title (plait_pipeline_find_node (pipeline, wire->from_node)));
}

static void
show_part (PlaitMatchBar *self, const PlaitExplanation *explanation, guint side, PlaitRowFate fate)
{
  GtkWidget *part = self->parts[fate];
  guint64 rows = plait_join_side_count (&self->counts, fate);
  g_autofree char *filter = plait_row_filter_name (side, fate);
  g_autofree char *words = plait_row_filter_describe (explanation, side, fate);
  /* Translators: %s is as "18 unmatched rows of A". */
  g_autofree char *purpose = g_strdup_printf (_ ("Show the %s"), words);

  gtk_widget_set_visible (part, rows > 0);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (part), "s", filter);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (part), "preview.tab");
  plait_name_control (part, words);
  gtk_widget_set_tooltip_text (part, purpose);
}

/* What is blank in any join but an exact one is seldom a key. */
static char *
describe_counts (PlaitJoinSide counts, PlaitMatch match)
{
  guint64 n = counts.blank_keys;

  if (match == PLAIT_MATCH_EXACT || n == 0)
    return plait_join_side_describe (&counts);

  counts.blank_keys = 0;

  g_autofree char *others = plait_join_side_describe (&counts);
  /* Translators: rows, as in "812 matched, 18 unmatched, 2 blank". */
  g_autofree char *blank = plait_count_format (ngettext ("%s blank", "%s blank", n), n);

  return g_strjoin (", ", others, blank, NULL);
}

void
plait_match_bar_show (PlaitMatchBar *self,
                      const PlaitPipeline *pipeline,
                      const char *id,
                      guint side,
                      const PlaitExplanation *explanation)
{
  const PlaitJoinSide *counts = &explanation->forecast.sides[side];
  g_autofree char *name = name_input (pipeline, plait_pipeline_find_node (pipeline, id), side);
  g_autofree char *figures = describe_counts (*counts, explanation->match);
  /* Translators: an input of a join, then how its rows fared, as "812 matched, 18 unmatched". */
  g_autofree char *spoken = g_strdup_printf (_ ("Input %s: %s"), name, figures);

  self->counts = *counts;
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->figures, figures);
  plait_name_control (GTK_WIDGET (self), spoken);
  plait_set_style (GTK_WIDGET (self), "second", side > 0);

  for (guint fate = 0; fate < PLAIT_N_ROW_FATES; fate++)
    show_part (self, explanation, side, fate);
  gtk_widget_queue_allocate (self->bar);
}

static void
plait_match_bar_class_init (PlaitMatchBarClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "matchbar");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_match_bar_init (PlaitMatchBar *self)
{
  static const char *const styles[PLAIT_N_ROW_FATES] = { "matched", "unmatched", "blank" };
  GtkWidget *words;

  self->name = GTK_LABEL (plait_line_new (NULL, "heading"));
  self->figures = GTK_LABEL (plait_line_new (NULL, "dim-label"));
  gtk_widget_set_hexpand (GTK_WIDGET (self->name), TRUE);
  words = plait_hbox_new (12, self->name, self->figures, NULL);

  self->bar = g_object_new (GTK_TYPE_BOX, "css-name", "bar", NULL);
  gtk_widget_set_layout_manager (self->bar,
                                 gtk_custom_layout_new (NULL, measure_bar, allocate_bar));
  for (guint fate = 0; fate < PLAIT_N_ROW_FATES; fate++)
    {
      self->parts[fate] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "css-name", "part", "visible",
                                        FALSE, NULL);
      gtk_widget_add_css_class (self->parts[fate], styles[fate]);
      gtk_widget_set_cursor_from_name (self->parts[fate], "pointer");
      gtk_box_append (GTK_BOX (self->bar), self->parts[fate]);
    }

  adw_bin_set_child (ADW_BIN (self), plait_vbox_new (5, words, self->bar, NULL));
}
