#include "ui/preview/message-list.h"

#include <glib/gi18n.h>

#include "ui/preview/answer-buttons.h"
#include "ui/preview/message-item.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define INDENT 24

/* A list view keeps 200 rows, and laying out the text of so many takes a tenth of a second. So a
 * row is an empty bin until it is near the view. The first rows are filled at once. */
#define N_FIRST_ROWS 10
#define MAX_ROWS_A_FRAME 10
#define EMPTY_ROW_HEIGHT 24

struct _PlaitMessageList
{
  AdwBin parent_instance;

  gboolean is_narrow;
  GListStore *items;
  GtkStack *stack;
  GtkWidget *scroller;
  PlaitStatus *status;

  GPtrArray *unfilled; /* The bound GtkListItems whose bins are empty. */
  guint fill_tick;
};

G_DEFINE_FINAL_TYPE (PlaitMessageList, plait_message_list, ADW_TYPE_BIN)

GPtrArray *
plait_message_rows_new (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

void
plait_message_rows_add (GPtrArray *messages, const PlaitMessageRow *message)
{
  g_ptr_array_add (messages, plait_message_item_new (message));
}

void
plait_message_list_set_narrow (PlaitMessageList *self)
{
  self->is_narrow = TRUE;
}

void
plait_message_list_show (PlaitMessageList *self,
                         const GPtrArray *messages,
                         const PlaitStatusText *if_empty)
{
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (self->items));
  guint same = 0;

  for (; same < MIN (n_items, messages->len); same++)
    {
      g_autoptr (PlaitMessageItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), same);

      if (!plait_message_item_equal (item, messages->pdata[same]))
        break;
    }

  if (same < MAX (n_items, messages->len))
    g_list_store_splice (self->items, same, n_items - same,
                         same < messages->len ? messages->pdata + same : NULL,
                         messages->len - same);

  /* A new list, such as the log of another run, starts with what matters most. */
  if (same == 0 && messages->len > 0)
    gtk_widget_activate_action (
        gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (self->scroller)), "list.scroll-to-item",
        "u", 0);

  if (messages->len == 0)
    plait_status_show (self->status, if_empty);
  gtk_stack_set_visible_child (self->stack,
                               messages->len > 0 ? self->scroller : GTK_WIDGET (self->status));
}

static GtkWidget *
new_icon (PlaitMessageRowTone tone)
{
  static const char *const looks[][2] = {
    [PLAIT_MESSAGE_ROW_PLAIN] = { NULL, "dim-label" },
    [PLAIT_MESSAGE_ROW_SUCCESS] = { "emblem-ok-symbolic", "success" },
    [PLAIT_MESSAGE_ROW_WARNING] = { "dialog-warning-symbolic", "warning" },
    [PLAIT_MESSAGE_ROW_ERROR] = { "dialog-error-symbolic", "error" },
  };
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", looks[tone][0], "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (icon, looks[tone][1]);
  return icon;
}

static GtkWidget *
new_body (const PlaitMessageRow *message, gboolean has_title)
{
  GtkWidget *body = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_widget_set_hexpand (body, TRUE);
  if (has_title && message->title != NULL)
    gtk_box_append (GTK_BOX (body), plait_line_new (message->title, "message-title"));
  if (message->text != NULL)
    gtk_box_append (GTK_BOX (body), plait_message_label_new (message->text));
  if (message->record != NULL)
    gtk_box_append (GTK_BOX (body), plait_line_new (message->record, "message-record"));
  if (message->answers != NULL)
    gtk_box_append (GTK_BOX (body), plait_answer_buttons_new (message->node, message->answers));

  return body;
}

/* It is the row's parent that takes the focus, and so is read out. */
static void
name_item (GtkWidget *row, const PlaitMessageRow *message)
{
  const char *parts[] = { message->title, message->text, message->record, message->aside };
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (name, name->len > 0 ? ", %s" : "%s", parts[i]);

  plait_name_control (gtk_widget_get_parent (row), name->str);
}

static void
fill_item (PlaitMessageList *self, GtkListItem *item)
{
  PlaitMessageRow message = *plait_message_item_get_row (gtk_list_item_get_item (item));
  GtkWidget *bin = gtk_list_item_get_child (item);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_widget_set_margin_start (row, message.indented ? INDENT : 0);
  if (message.tone != PLAIT_MESSAGE_ROW_PLAIN || !(message.indented || self->is_narrow))
    plait_box_append_at_top (row, new_icon (message.tone));
  if (message.title != NULL && !self->is_narrow)
    plait_box_append_at_top (row,
                             g_object_new (GTK_TYPE_LABEL, "label", message.title, "css-classes",
                                           (const char *[]){ "message-title", NULL }, NULL));
  plait_box_append_at_top (row, new_body (&message, self->is_narrow));
  if (message.aside != NULL)
    plait_box_append_at_top (row,
                             g_object_new (GTK_TYPE_LABEL, "label", message.aside, "css-classes",
                                           (const char *[]){ "dim-label", "numeric", NULL }, NULL));

  gtk_widget_set_size_request (bin, -1, -1);
  adw_bin_set_child (ADW_BIN (bin), row);
}

/* How far its row is above or below the view, in pixels. */
static float
get_distance (PlaitMessageList *self, GtkListItem *item)
{
  GtkWidget *bin = gtk_list_item_get_child (item);
  graphene_point_t top;

  if (gtk_widget_get_height (bin) == 0 ||
      !gtk_widget_compute_point (bin, self->scroller, &GRAPHENE_POINT_INIT (0, 0), &top))
    return G_MAXFLOAT;
  return MAX (0, MAX (-top.y, top.y - (float) gtk_widget_get_height (self->scroller)));
}

/* Fills the empty rows within @reach of the view, as far as @room allows. Returns the room left. */
static guint
fill_within (PlaitMessageList *self, float reach, guint room)
{
  for (guint i = 0; i < self->unfilled->len && room > 0;)
    if (get_distance (self, self->unfilled->pdata[i]) <= reach)
      {
        fill_item (self, g_ptr_array_steal_index (self->unfilled, i));
        room--;
      }
    else
      i++;

  return room;
}

static gboolean
fill_near_rows (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlaitMessageList *self = PLAIT_MESSAGE_LIST (widget);
  guint room = fill_within (self, 0, MAX_ROWS_A_FRAME);

  if (fill_within (self, (float) gtk_widget_get_height (self->scroller), room) < MAX_ROWS_A_FRAME)
    return G_SOURCE_CONTINUE;

  self->fill_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
bind_item (PlaitMessageList *self, GtkListItem *item)
{
  const PlaitMessageRow *message = plait_message_item_get_row (gtk_list_item_get_item (item));
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "height-request", EMPTY_ROW_HEIGHT, NULL);

  gtk_list_item_set_activatable (item, message->node != NULL);
  gtk_list_item_set_child (item, bin);
  name_item (bin, message);

  if (gtk_list_item_get_position (item) < N_FIRST_ROWS)
    fill_item (self, item);
  else
    g_ptr_array_add (self->unfilled, item);
}

static void
unbind_item (PlaitMessageList *self, GtkListItem *item)
{
  g_ptr_array_remove (self->unfilled, item);
}

static void
on_activate (PlaitMessageList *self, guint position)
{
  g_autoptr (PlaitMessageItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), position);
  PlaitMessageRow message = *plait_message_item_get_row (item);

  if (message.tab != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "preview.reveal-row", "(sst)", message.node,
                                message.tab, message.row);
  else if (message.node != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "preview.reveal", "s", message.node);
}

/* Whatever binds or moves rows has the list drawn, and only then are their places known. */
static void
plait_message_list_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitMessageList *self = PLAIT_MESSAGE_LIST (widget);

  GTK_WIDGET_CLASS (plait_message_list_parent_class)->snapshot (widget, snapshot);
  if (self->fill_tick == 0 && self->unfilled->len > 0)
    self->fill_tick = gtk_widget_add_tick_callback (widget, fill_near_rows, NULL, NULL);
}

static void
plait_message_list_finalize (GObject *object)
{
  g_ptr_array_unref (PLAIT_MESSAGE_LIST (object)->unfilled);

  G_OBJECT_CLASS (plait_message_list_parent_class)->finalize (object);
}

static void
plait_message_list_class_init (PlaitMessageListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plait_message_list_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = plait_message_list_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_message_list_init (PlaitMessageList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *list;

  self->unfilled = g_ptr_array_new ();
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_item), self);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_item), self, G_CONNECT_SWAPPED);
  self->items = g_list_store_new (PLAIT_TYPE_MESSAGE_ITEM);
  list = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->items))),
                            factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (list), TRUE);
  gtk_widget_add_css_class (list, "message-list");
  plait_name_control (list, _ ("Messages"));
  g_signal_connect_swapped (list, "activate", G_CALLBACK (on_activate), self);

  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, NULL);
  self->status = g_object_new (PLAIT_TYPE_STATUS, NULL);
  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_child (self->stack, self->scroller);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->status));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}
