#include "ui/join/doubt-row.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/difference.h"
#include "ui/join/key-label.h"
#include "ui/widgets/controls.h"

#define MAX_CANDIDATES (1 + PLAIT_MAX_OTHER_CANDIDATES)

enum
{
  COLUMN_TAG,
  COLUMN_VALUES,
  COLUMN_SIMILARITY,
  COLUMN_ACCEPT,
  COLUMN_REJECT,
};

typedef struct
{
  char *b;
  PlaitVerdict verdict;
  GtkWidget *accept;
  GtkWidget *reject;
} Candidate;

struct _PlaitDoubtRow
{
  GtkListBoxRow parent_instance;

  char *a;
  Candidate candidates[MAX_CANDIDATES];
  guint n_candidates;
  gboolean is_matched;
  gboolean is_in_doubt;

  GString *spoken_candidates;
  GtkGrid *grid;
  GtkWidget *standing;
};

G_DEFINE_FINAL_TYPE (PlaitDoubtRow, plait_doubt_row, GTK_TYPE_LIST_BOX_ROW)

static guint decided_signal;

static gboolean
accepts_another (PlaitDoubtRow *self)
{
  for (guint place = 1; place < self->n_candidates; place++)
    if (self->candidates[place].verdict == PLAIT_ACCEPTED)
      return TRUE;
  return FALSE;
}

gboolean
plait_doubt_row_is_decided (PlaitDoubtRow *self)
{
  return self->candidates[0].verdict != PLAIT_UNDECIDED || accepts_another (self);
}

PlaitPairVerdict
plait_doubt_row_get_pair (PlaitDoubtRow *self, guint place)
{
  g_return_val_if_fail (place < MAX_CANDIDATES, (PlaitPairVerdict){ NULL });

  return (PlaitPairVerdict){ self->a, self->candidates[place].b, self->candidates[place].verdict };
}

static void
set_standing (PlaitDoubtRow *self, const char *words, const char *style)
{
  g_autofree char *spoken = g_strconcat (words, ".", self->spoken_candidates->str, NULL);

  gtk_label_set_text (GTK_LABEL (self->standing), words);
  gtk_widget_set_css_classes (self->standing, (const char *[]){ "standing", style, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  spoken, -1);
}

static void
show_standing (PlaitDoubtRow *self)
{
  if (self->candidates[0].verdict == PLAIT_ACCEPTED)
    set_standing (self, _ ("Accepted"), "accepted");
  else if (accepts_another (self))
    set_standing (self, _ ("Other accepted"), "accepted");
  else if (self->candidates[0].verdict == PLAIT_REJECTED)
    set_standing (self, _ ("Rejected"), "rejected");
  else if (!self->is_in_doubt)
    set_standing (self, _ ("Settled"), NULL);
  else if (self->is_matched)
    set_standing (self, _ ("Matched"), "matched");
  else
    set_standing (self, _ ("Not matched"), NULL);
}

void
plait_doubt_row_show_verdicts (PlaitDoubtRow *self, GHashTable *verdicts)
{
  gboolean has_changed = FALSE;

  for (guint place = 0; place < self->n_candidates; place++)
    {
      Candidate *candidate = &self->candidates[place];
      PlaitVerdict verdict = plait_verdicts_get (verdicts, self->a, candidate->b);

      has_changed |= verdict != candidate->verdict;
      candidate->verdict = verdict;
      g_object_set (candidate->accept, "active", verdict == PLAIT_ACCEPTED, NULL);
      g_object_set (candidate->reject, "active", verdict == PLAIT_REJECTED, NULL);
    }

  if (has_changed)
    show_standing (self);
}

int
plait_doubt_row_follow (PlaitDoubtRow *self, const GArray *doubts, GHashTable *verdicts)
{
  int found = -1;

  plait_doubt_row_show_verdicts (self, verdicts);
  for (guint i = 0; i < doubts->len && found < 0; i++)
    {
      const PlaitDoubt *doubt = &g_array_index (doubts, PlaitDoubt, i);

      if (!g_str_equal (doubt->a, self->a) || !g_str_equal (doubt->best.b, self->candidates[0].b))
        continue;
      found = (int) i;
      self->is_matched = doubt->is_matched;
    }

  /* An explanation leaves out what is decided, which is in doubt again if that is undone. */
  self->is_in_doubt = found >= 0 || plait_doubt_row_is_decided (self);
  show_standing (self);
  return found;
}

/* Pressing a button that is down takes its verdict back. */
static void
on_clicked (PlaitDoubtRow *self, GtkWidget *button)
{
  guint place = 0;

  while (button != self->candidates[place].accept && button != self->candidates[place].reject)
    place++;

  PlaitVerdict verdict = button == self->candidates[place].accept ? PLAIT_ACCEPTED : PLAIT_REJECTED;

  g_signal_emit (self, decided_signal, 0, place,
                 verdict == self->candidates[place].verdict ? PLAIT_UNDECIDED : verdict);
}

static void
attach (PlaitDoubtRow *self, GtkWidget *child, int column, int line)
{
  gtk_grid_attach (self->grid, child, column, line, 1, 1);
}

/* The row has the focus, and keys of its own, so that Tab need not stop at each button. */
static GtkWidget *
make_button (PlaitDoubtRow *self, PlaitVerdict verdict, const char *a, const char *b)
{
  gboolean accepts = verdict == PLAIT_ACCEPTED;
  g_autofree char *name =
      g_strdup_printf (accepts ? _ ("Match %s with %s") : _ ("Never match %s with %s"), a, b);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name",
                                    accepts ? "object-select-symbolic" : "window-close-symbolic",
                                    "tooltip-text", accepts ? _ ("Accept") : _ ("Reject"),
                                    "has-frame", FALSE, "can-focus", FALSE, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, accepts ? "accept" : "reject");
  plait_name_control (button, name);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  return button;
}

static GtkWidget *
make_tag (const char *text, const char *style)
{
  GtkWidget *tag = gtk_label_new (text);

  gtk_widget_set_css_classes (tag, (const char *[]){ "tag", style, NULL });
  return tag;
}

static void
add_candidate (PlaitDoubtRow *self, const PlaitLikeRow *like, const char *font)
{
  guint place = self->n_candidates++;
  int line = (int) place + 1;
  Candidate *candidate = &self->candidates[place];
  g_autofree char *a = plait_key_quote (self->a);
  g_autofree char *b = plait_key_quote (like->b);
  g_autofree char *number = g_strdup_printf ("%u", place + 1);
  g_autofree char *similarity = plait_similarity_to_text (like->similarity);
  GtkWidget *values = plait_key_label_new (like->b, place == 0 ? self->a : NULL, font);
  GtkWidget *figure = g_object_new (GTK_TYPE_LABEL, "label", similarity, "xalign", 1.0, NULL);

  *candidate = (Candidate){ .b = g_strdup (like->b),
                            .accept = make_button (self, PLAIT_ACCEPTED, a, b),
                            .reject = make_button (self, PLAIT_REJECTED, a, b) };
  gtk_widget_add_css_class (figure, "numeric");
  plait_set_style (values, "next-best", place > 0);
  plait_set_style (figure, "next-best", place > 0);

  attach (self, place == 0 ? make_tag ("B", "second") : make_tag (number, "next-best"), COLUMN_TAG,
          line);
  attach (self, values, COLUMN_VALUES, line);
  attach (self, figure, COLUMN_SIMILARITY, line);
  attach (self, candidate->accept, COLUMN_ACCEPT, line);
  attach (self, candidate->reject, COLUMN_REJECT, line);

  g_string_append_c (self->spoken_candidates, ' ');
  /* Translators: a number from 1 to 3, a row's values, and a number such as 0.62. */
  g_string_append_printf (self->spoken_candidates, _ ("Candidate %s is %s, with similarity %s."),
                          number, b, similarity);
}

static void
add_own_values (PlaitDoubtRow *self, const PlaitDoubt *doubt, const char *font)
{
  g_autofree char *a = plait_key_quote (doubt->a);
  g_autofree char *b = plait_key_quote (doubt->best.b);
  g_autofree char *rows = plait_count_format (ngettext ("%s row", "%s rows", doubt->rows),
                                              doubt->rows);
  g_autofree char *spoken = g_strdup_printf (_ ("%s, in %s, is nearest to %s"), a, rows, b);
  GtkWidget *values = plait_hbox_new (12, plait_key_label_new (doubt->a, doubt->best.b, font),
                                      NULL);

  if (doubt->rows > 1)
    gtk_box_append (GTK_BOX (values), make_tag (rows, "dim-label"));

  attach (self, make_tag ("A", "first"), COLUMN_TAG, 0);
  attach (self, values, COLUMN_VALUES, 0);
  gtk_grid_attach (self->grid, self->standing, COLUMN_SIMILARITY, 0, 3, 1);
  plait_name_control (GTK_WIDGET (self), spoken);
}

PlaitDoubtRow *
plait_doubt_row_new (const PlaitDoubt *doubt, PlaitMatch match)
{
  PlaitDoubtRow *self = g_object_new (PLAIT_TYPE_DOUBT_ROW, "activatable", FALSE, NULL);
  const char *font = match == PLAIT_MATCH_EXACT ? "monospace" : NULL;

  self->a = g_strdup (doubt->a);
  self->is_matched = doubt->is_matched;
  self->is_in_doubt = TRUE;

  add_own_values (self, doubt, font);
  add_candidate (self, &doubt->best, font);
  for (guint i = 0; i < PLAIT_MAX_OTHER_CANDIDATES && doubt->others[i].b != NULL; i++)
    add_candidate (self, &doubt->others[i], font);

  show_standing (self);
  return self;
}

static void
plait_doubt_row_finalize (GObject *object)
{
  PlaitDoubtRow *self = PLAIT_DOUBT_ROW (object);

  g_free (self->a);
  for (guint place = 0; place < self->n_candidates; place++)
    g_free (self->candidates[place].b);
  g_string_free (self->spoken_candidates, TRUE);

  G_OBJECT_CLASS (plait_doubt_row_parent_class)->finalize (object);
}

static void
plait_doubt_row_class_init (PlaitDoubtRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_doubt_row_finalize;

  decided_signal = g_signal_new ("decided", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
plait_doubt_row_init (PlaitDoubtRow *self)
{
  self->spoken_candidates = g_string_new (NULL);
  self->standing = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL);
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 1, NULL);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (self), GTK_WIDGET (self->grid));
}
