/* Each line is one label whose cells are set at tab stops, which is far quicker to lay out than a
 * label for each cell. */
#include "ui/dialogs/first-lines-view.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/column-list.h"
#include "engine/inspect/first-lines.h"
#include "ui/document/background-task.h"
#include "ui/widgets/controls.h"

#define COLUMN_GAP 20
#define LINES_OF_CONTEXT 2
#define MAX_SHEET_CHARACTERS 31

/* Keeps the columns in order on a line whose first cell is written from right to left. */
#define LEFT_TO_RIGHT_MARK "\u200e"

static const struct
{
  const char *word;
  const char *style;
} roles[] = {
  [PLAIT_LINE_UNREAD] = { NULL, "unread" },
  [PLAIT_LINE_SKIPPED] = { NC_ ("line of a file", "Skipped"), "skipped" },
  [PLAIT_LINE_HEADER] = { NC_ ("line of a file", "Header"), "header" },
  [PLAIT_LINE_DOUBTFUL] = { NC_ ("line of a file", "Header?"), "doubtful" },
  [PLAIT_LINE_RECORD] = { NULL, "record" },
  [PLAIT_LINE_FAILED] = { NC_ ("line of a file", "Fails"), "failed" },
};

typedef struct
{
  GtkWidget *row;
  GtkWidget *number;
  GtkWidget *role;
  GtkWidget *cells;
  GtkWidget *kinds;
} Line;

struct _PlaitFirstLinesView
{
  AdwBin parent_instance;

  PlaitNodeDraft *draft;
  PlaitFirstLines *shown; /* NULL until the first are read. */
  GCancellable *reading;
  GArray *lines; /* They are reused, so that the focus stays. */
  GtkSizeGroup *numbers;
  GtkSizeGroup *roles;

  GtkLabel *title;
  GtkLabel *hint;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (PlaitFirstLinesView, plait_first_lines_view, ADW_TYPE_BIN)

typedef struct
{
  PlaitPipeline *pipeline;
  char *id;
} Request;

static const PlaitFirstLine *
get_shown (PlaitFirstLinesView *self, guint index)
{
  return &g_array_index (self->shown->lines, PlaitFirstLine, index);
}

static void
on_line_activated (PlaitFirstLinesView *self, GtkListBoxRow *row)
{
  g_autofree char *settings = plait_first_lines_dup_header_settings (
      plait_node_draft_get_node (self->draft),
      get_shown (self, (guint) gtk_list_box_row_get_index (row))->number);

  plait_node_draft_set_all (self->draft, settings);
}

static GtkWidget *
label_new (const char *style, double xalign)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", xalign, "valign", GTK_ALIGN_START,
                                   NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static void
add_line (PlaitFirstLinesView *self)
{
  Line line = { gtk_list_box_row_new (), label_new ("number", 1), label_new ("role", 0),
                label_new ("cells", 0), label_new ("kinds", 0) };

  /* Or Enter would apply the dialog. */
  gtk_widget_set_receives_default (line.row, TRUE);
  gtk_size_group_add_widget (self->numbers, line.number);
  gtk_size_group_add_widget (self->roles, line.role);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (line.row),
                              plait_hbox_new (10, line.number, line.role,
                                              plait_vbox_new (0, line.cells, line.kinds, NULL),
                                              NULL));
  gtk_list_box_append (self->list, line.row);
  g_array_append_val (self->lines, line);
}

static GPtrArray *
list_kind_words (const GArray *kinds)
{
  GPtrArray *words = g_ptr_array_new ();

  for (guint i = 0; i < kinds->len; i++)
    {
      PlaitColumn column = { .type.kind = g_array_index (kinds, PlaitColumnKind, i) };
      const char *word = plait_column_get_kind_word (&column);

      g_ptr_array_add (words, (gpointer) (word != NULL ? word : ""));
    }

  return words;
}

static void
widen_columns (GArray *widths, PangoLayout *layout, const GPtrArray *cells, guint n_cells)
{
  g_array_set_size (widths, MAX (widths->len, cells->len));
  for (guint i = 0; i < n_cells; i++)
    {
      int *widest = &g_array_index (widths, int, i);
      int width;

      pango_layout_set_text (layout, cells->pdata[i], -1);
      pango_layout_get_pixel_size (layout, &width, NULL);
      *widest = MAX (*widest, width);
    }
}

/* A line's last cell widens no column, so a title runs on as it does in a spreadsheet. */
static PangoTabArray *
make_tabs (PlaitFirstLinesView *self, const GPtrArray *kinds)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (GArray) widths = g_array_new (FALSE, TRUE, sizeof (int));
  g_autoptr (PangoAttrList) bold = pango_attr_list_new ();

  pango_attr_list_insert (bold, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  widen_columns (widths, layout, kinds, kinds->len);
  for (guint i = 0; i < self->shown->lines->len; i++)
    {
      const PlaitFirstLine *line = get_shown (self, i);

      pango_layout_set_attributes (layout, line->role == PLAIT_LINE_HEADER ? bold : NULL);
      widen_columns (widths, layout, line->cells, MAX (line->cells->len, 1) - 1);
    }

  PangoTabArray *tabs = pango_tab_array_new ((int) widths->len, TRUE);
  int edge = 0;

  for (guint i = 0; i < widths->len; i++)
    {
      edge += g_array_index (widths, int, i) + COLUMN_GAP;
      pango_tab_array_set_tab (tabs, (int) i, PANGO_TAB_LEFT, edge);
    }

  return tabs;
}

static void
show_cells (GtkWidget *label, const GPtrArray *cells, PangoTabArray *tabs)
{
  g_autoptr (GString) text = g_string_new (LEFT_TO_RIGHT_MARK);

  for (guint i = 0; i < cells->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\t" : "", (const char *) cells->pdata[i]);
  gtk_label_set_tabs (GTK_LABEL (label), tabs);
  gtk_label_set_text (GTK_LABEL (label), text->str);
}

static void
show_line (const Line *line, const PlaitFirstLine *shown, PangoTabArray *tabs)
{
  const char *word = roles[shown->role].word;
  const char *role = word != NULL ? g_dpgettext2 (NULL, "line of a file", word) : NULL;
  g_autofree char *number = plait_count_to_text (shown->number);
  g_autofree char *place = plait_count_format (_ ("Line %s"), shown->number);
  g_autofree char *name = g_strjoin (", ", place, role, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    plait_set_style (line->row, roles[i].style, i == shown->role);
  gtk_label_set_text (GTK_LABEL (line->number), number);
  gtk_label_set_text (GTK_LABEL (line->role), role != NULL ? role : "");
  show_cells (line->cells, shown->cells, tabs);

  plait_name_control (line->row, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (GTK_LABEL (line->cells)), -1);
}

/* The kinds stand under the header, or without one under the first record. Returns its place. */
static guint
find_kinds_line (PlaitFirstLinesView *self)
{
  guint place = G_MAXUINT;

  for (guint i = 0; i < self->shown->lines->len; i++)
    if (get_shown (self, i)->role == PLAIT_LINE_HEADER ||
        (get_shown (self, i)->role == PLAIT_LINE_RECORD && place == G_MAXUINT))
      place = i;
  return place;
}

static void
show_lines (PlaitFirstLinesView *self)
{
  g_autoptr (GPtrArray) kinds = list_kind_words (self->shown->kinds);
  PangoTabArray *tabs = make_tabs (self, kinds);
  guint n_lines = self->shown->lines->len;
  guint kinds_line = kinds->len > 0 ? find_kinds_line (self) : G_MAXUINT;

  while (self->lines->len < n_lines)
    add_line (self);

  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);

      if (i < n_lines)
        show_line (line, get_shown (self, i), tabs);
      if (i == kinds_line)
        show_cells (line->kinds, kinds, tabs);
      gtk_widget_set_visible (line->kinds, i == kinds_line);
      gtk_widget_set_visible (line->row, i < n_lines);
    }

  pango_tab_array_free (tabs);
}

/* Under a long title, the header would be out of view. */
static gboolean
scroll_to_table (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlaitFirstLinesView *self = PLAIT_FIRST_LINES_VIEW (widget);
  GtkAdjustment *adjustment = gtk_list_box_get_adjustment (self->list);
  guint first = 0;
  graphene_rect_t bounds;

  while (first < self->shown->lines->len && get_shown (self, first)->role == PLAIT_LINE_SKIPPED)
    first++;
  if (first == self->shown->lines->len)
    return G_SOURCE_REMOVE;

  GtkWidget *row = g_array_index (self->lines, Line, first).row;

  if (gtk_widget_get_height (row) == 0 ||
      !gtk_widget_compute_bounds (row, GTK_WIDGET (self->list), &bounds))
    return G_SOURCE_CONTINUE;

  gtk_adjustment_clamp_page (adjustment, bounds.origin.y,
                             bounds.origin.y + bounds.size.height * (1 + LINES_OF_CONTEXT));
  return G_SOURCE_REMOVE;
}

static void
on_read (gpointer owner, gpointer result, const GError *error)
{
  PlaitFirstLinesView *self = owner;
  g_autoptr (PlaitFirstLines) before = self->shown;

  self->shown = result;

  g_autofree char *sheet = self->shown->sheet != NULL
                               ? plait_message_shorten (plait_span_of_text (self->shown->sheet),
                                                        MAX_SHEET_CHARACTERS)
                               : NULL;
  g_autofree char *title = sheet != NULL ? g_strdup_printf (_ ("First rows of “%s”"), sheet) : NULL;

  gtk_label_set_text (self->title, title != NULL ? title : _ ("First lines"));
  gtk_label_set_text (self->hint, self->shown->lines->len > 0
                                      ? _ ("Click a line to make it the header")
                                      : _ ("There are none to show"));
  show_lines (self);
  if (before == NULL || before->lines->len == 0)
    gtk_widget_add_tick_callback (owner, scroll_to_table, NULL, NULL);
}

static gpointer
read_lines (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;

  return plait_first_lines_read (request->pipeline, request->id, cancellable);
}

static void
request_free (gpointer input)
{
  Request *request = input;

  plait_pipeline_unref (request->pipeline);
  g_free (request->id);
  g_free (request);
}

/* A new preview comes after a pause in the typing, and when the file changes. */
static void
follow_preview (PlaitFirstLinesView *self)
{
  static const PlaitBackgroundTaskType task = { read_lines, on_read, request_free,
                                                (GDestroyNotify) plait_first_lines_free };
  const PlaitNode *node = plait_node_draft_get_node (self->draft);

  gtk_widget_set_visible (GTK_WIDGET (self), plait_node_has_first_lines (node));
  if (!plait_node_has_first_lines (node))
    return;

  Request request = { plait_pipeline_ref (plait_node_draft_get_pipeline (self->draft)),
                      g_strdup (node->id) };

  plait_background_task_start (&self->reading, &task, g_memdup2 (&request, sizeof request), self);
}

void
plait_first_lines_view_follow (PlaitFirstLinesView *self, PlaitNodeDraft *draft)
{
  g_return_if_fail (PLAIT_IS_FIRST_LINES_VIEW (self) && self->draft == NULL);

  self->draft = g_object_ref (draft);
  g_signal_connect_object (plait_panels_get_previewer (plait_node_draft_get_panels (draft)),
                           "notify::preview", G_CALLBACK (follow_preview), self, G_CONNECT_SWAPPED);
  follow_preview (self);
}

static void
plait_first_lines_view_dispose (GObject *object)
{
  PlaitFirstLinesView *self = PLAIT_FIRST_LINES_VIEW (object);

  plait_background_task_stop (&self->reading);
  g_clear_object (&self->draft);
  g_clear_object (&self->numbers);
  g_clear_object (&self->roles);
  g_clear_pointer (&self->lines, g_array_unref);
  g_clear_pointer (&self->shown, plait_first_lines_free);

  G_OBJECT_CLASS (plait_first_lines_view_parent_class)->dispose (object);
}

static void
plait_first_lines_view_class_init (PlaitFirstLinesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_first_lines_view_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/first-lines-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitFirstLinesView, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitFirstLinesView, hint);
  gtk_widget_class_bind_template_child (widget_class, PlaitFirstLinesView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_line_activated);
  gtk_widget_class_set_css_name (widget_class, "firstlines");
}

static void
plait_first_lines_view_init (PlaitFirstLinesView *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->numbers = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->roles = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
