#include "ui/chart/chart-chooser.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/wrap-layout.h"

/* Where room is short, what is chosen is cut, but only if it is longer than the first. */
#define WHOLE_CHARACTERS 12
#define MAX_CHOSEN_CHARACTERS 20

/* It stands among the paths of the Y list, since no path is empty. */
#define ALL_NUMBERS ""

typedef struct
{
  GtkDropDown *list;
  GPtrArray *paths; /* One for each item. That of "None" is NULL. */
} FieldList;

struct _PlaitChartChooser
{
  GtkBox parent_instance;

  GArray *columns;
  PlaitChartSpec *spec;
  gboolean is_showing; /* The lists are changing, but not by the user's choice. */

  GtkDropDown *kind;
  GtkDropDown *period;
  GtkDropDown *op;
  FieldList fields[PLAIT_N_CHART_ROLES];
  GtkWidget *y_group;
  GtkWidget *series_group;
};

G_DEFINE_FINAL_TYPE (PlaitChartChooser, plait_chart_chooser, GTK_TYPE_BOX)

/* The sample may have missed all the values of a column that is mostly blank. */
static gboolean
suits (const PlaitChartColumn *column, PlaitChartRole role)
{
  return role != PLAIT_CHART_Y || column->has_numbers || column->n_filled == 0;
}

static void
add_item (GPtrArray *names, GPtrArray *paths, const char *name, const char *path)
{
  g_ptr_array_add (names,
                   plait_message_shorten (plait_span_of_text (name), PLAIT_EXCERPT_CHARACTERS));
  g_ptr_array_add (paths, g_strdup (path));
}

static gboolean
is_same_path (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (a, b) == 0;
}

static gboolean
has_paths (const FieldList *field, const GPtrArray *paths)
{
  for (guint i = 0; field->paths->len == paths->len && i < paths->len; i++)
    if (!is_same_path (field->paths->pdata[i], paths->pdata[i]))
      return FALSE;
  return field->paths->len == paths->len;
}

/* A node's field is offered even if no column has just that spelling. */
static void
show_field (PlaitChartChooser *self, PlaitChartRole role)
{
  FieldList *field = &self->fields[role];
  GListModel *items = gtk_drop_down_get_model (field->list);
  const char *chosen = role == PLAIT_CHART_Y && plait_chart_spec_takes_columns (self->spec)
                           ? ALL_NUMBERS
                           : self->spec->fields[role];
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  guint position = 0;

  if (role == PLAIT_CHART_SERIES || chosen == NULL)
    add_item (names, paths, C_ ("chart field", "None"), NULL);
  for (guint i = 0; i < self->columns->len; i++)
    {
      const PlaitChartColumn *column = &g_array_index (self->columns, PlaitChartColumn, i);

      if (suits (column, role))
        add_item (names, paths, column->name, column->path);
    }
  if (role == PLAIT_CHART_Y && plait_chart_spec_adds_up (self->spec) &&
      (paths->len > 1 || self->spec->all_numbers))
    add_item (names, paths, _ ("All number columns"), ALL_NUMBERS);
  if (!g_ptr_array_find_with_equal_func (paths, chosen, is_same_path, &position))
    {
      position = paths->len;
      add_item (names, paths, chosen, chosen);
    }

  if (!has_paths (field, paths))
    gtk_string_list_splice (GTK_STRING_LIST (items), 0, g_list_model_get_n_items (items),
                            (const char *const *) names->pdata);
  g_ptr_array_unref (field->paths);
  field->paths = g_steal_pointer (&paths);
  gtk_drop_down_set_selected (field->list, position);
}

void
plait_chart_chooser_show (PlaitChartChooser *self, GArray *columns, const PlaitChartSpec *spec)
{
  g_return_if_fail (PLAIT_IS_CHART_CHOOSER (self));

  g_autoptr (GArray) earlier_columns = self->columns;
  g_autoptr (PlaitChartSpec) earlier_spec = self->spec;
  const PlaitChartColumn *x = plait_chart_columns_find (columns, spec->fields[PLAIT_CHART_X]);
  gboolean adds_up = plait_chart_spec_adds_up (spec);

  self->columns = g_array_ref (columns);
  self->spec = plait_chart_spec_copy (spec);
  self->is_showing = TRUE;
  gtk_drop_down_set_selected (self->kind, spec->kind);
  gtk_drop_down_set_selected (self->period, spec->period);
  gtk_drop_down_set_selected (self->op, spec->op);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    show_field (self, role);
  self->is_showing = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self->period),
                          adds_up && x != NULL && x->scale == PLAIT_SCALE_TIME);
  gtk_widget_set_visible (self->y_group, spec->kind != PLAIT_CHART_HISTOGRAM);
  gtk_widget_set_visible (self->series_group, !plait_chart_spec_takes_columns (spec));
  gtk_widget_set_visible (GTK_WIDGET (self->op), adds_up);
  gtk_widget_set_visible (GTK_WIDGET (self->fields[PLAIT_CHART_Y].list),
                          adds_up ? spec->op != PLAIT_CHART_COUNT
                                  : spec->kind == PLAIT_CHART_SCATTER);
}

static void
on_selected (PlaitChartChooser *self, GParamSpec *property, GtkDropDown *list)
{
  guint position = gtk_drop_down_get_selected (list);

  if (self->is_showing || self->spec == NULL || position == GTK_INVALID_LIST_POSITION)
    return;

  g_autoptr (PlaitChartSpec) spec = plait_chart_propose_kind (
      self->columns, self->spec, list == self->kind ? position : self->spec->kind);

  if (list == self->op)
    plait_chart_propose_op (self->columns, spec, position);
  if (list == self->period)
    spec->period = position;
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    if (list == self->fields[role].list)
      {
        const char *path = self->fields[role].paths->pdata[position];

        if (role == PLAIT_CHART_Y)
          spec->all_numbers = is_same_path (path, ALL_NUMBERS);
        if (is_same_path (path, ALL_NUMBERS))
          break;
        g_free (spec->fields[role]);
        spec->fields[role] = g_strdup (path);
      }

  g_signal_emit_by_name (self, "chosen", spec);
}

static void
bind_chosen (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));
  gboolean is_long = g_utf8_strlen (text, -1) > WHOLE_CHARACTERS;

  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                         is_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE,
                                         "width-chars", is_long ? WHOLE_CHARACTERS : -1,
                                         "max-width-chars", MAX_CHOSEN_CHARACTERS, NULL));
}

/* Unlike a list in a form, it is as wide as what is chosen. @choices may be NULL. */
static GtkDropDown *
add_list (PlaitChartChooser *self, GtkWidget *group, const char *name, const PlaitChoice *choices)
{
  g_autoptr (GtkListItemFactory) chosen = gtk_signal_list_item_factory_new ();
  GtkStringList *items = gtk_string_list_new (NULL);

  for (const PlaitChoice *choice = choices; choice != NULL && choice->name != NULL; choice++)
    gtk_string_list_append (items, _ (choice->label));

  GtkWidget *list = plait_drop_down_new (items);

  g_signal_connect (chosen, "bind", G_CALLBACK (bind_chosen), NULL);
  gtk_drop_down_set_factory (GTK_DROP_DOWN (list), chosen);
  plait_name_control (list, name);
  gtk_widget_set_tooltip_text (list, name);
  g_signal_connect_object (list, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (group), list);
  return GTK_DROP_DOWN (list);
}

/* Lists that stay in one row. @label may be NULL. */
static GtkWidget *
add_group (PlaitChartChooser *self, const char *label)
{
  GtkWidget *group = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  if (label != NULL)
    gtk_box_append (GTK_BOX (group), g_object_new (GTK_TYPE_LABEL, "label", label, "css-classes",
                                                   (const char *[]){ "dim-label", NULL }, NULL));
  gtk_box_append (GTK_BOX (self), group);
  return group;
}

static void
plait_chart_chooser_finalize (GObject *object)
{
  PlaitChartChooser *self = PLAIT_CHART_CHOOSER (object);

  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_pointer (&self->spec, plait_chart_spec_free);
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    g_ptr_array_unref (self->fields[role].paths);

  G_OBJECT_CLASS (plait_chart_chooser_parent_class)->finalize (object);
}

static void
plait_chart_chooser_class_init (PlaitChartChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_chart_chooser_finalize;

  g_signal_new ("chosen", PLAIT_TYPE_CHART_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "chartchooser");
}

static void
plait_chart_chooser_init (PlaitChartChooser *self)
{
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    self->fields[role].paths = g_ptr_array_new ();

  gtk_widget_set_layout_manager (GTK_WIDGET (self), plait_wrap_layout_new ());
  self->kind = add_list (self, add_group (self, NULL), _ ("Kind of chart"), plait_chart_kinds);

  GtkWidget *x_group = add_group (self, "X");

  self->fields[PLAIT_CHART_X].list = add_list (self, x_group, _ ("X axis"), NULL);
  self->period = add_list (self, x_group, _ ("Period"), plait_chart_periods);
  self->y_group = add_group (self, "Y");
  self->op = add_list (self, self->y_group, _ ("Calculation"), plait_chart_ops);
  self->fields[PLAIT_CHART_Y].list = add_list (self, self->y_group, _ ("Y axis"), NULL);
  self->series_group = add_group (self, _ ("Series"));
  self->fields[PLAIT_CHART_SERIES].list = add_list (self, self->series_group, _ ("Series"), NULL);
}
