/* Copies and pastes cards as pipeline JSON. */

#include <glib/gi18n.h>

#include "ui/canvas/canvas-private.h"
#include "ui/graph/fragment.h"

static PlaitPipeline *
cut_out_selection (PlaitCanvas *self)
{
  return plait_fragment_cut_out (self->scene, plait_document_get_selected_keys (self->document));
}

void
plait_canvas_copy (PlaitCanvas *self)
{
  g_autoptr (PlaitPipeline) fragment = cut_out_selection (self);
  g_autofree char *text = plait_fragment_to_text (fragment);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
add_fragment (PlaitCanvas *self, PlaitPipeline *fragment, graphene_point_t corner)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlaitPipeline) pasted = plait_fragment_paste (self->scene, fragment, corner, keys);

  plait_document_edit (self->document, pasted);
  plait_document_select_keys (self->document, keys);
  g_signal_emit_by_name (self->document, "reveal");
}

static void
on_text_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlaitCanvas) self = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (source), result, NULL);
  g_autoptr (PlaitPipeline) fragment = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  /* The window may have closed while another program was asked for the text. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  fragment = plait_fragment_read (self->scene->pipeline, text != NULL ? text : "", &error);
  if (fragment != NULL)
    {
      add_fragment (self, fragment, plait_canvas_get_work_place (self));
      return;
    }

  message = g_strdup_printf (_ ("The clipboard holds no nodes. %s"), error->message);
  g_signal_emit_by_name (self, "message", message);
}

void
plait_canvas_paste (PlaitCanvas *self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_text_read,
                                 g_object_ref (self));
}

void
plait_canvas_duplicate (PlaitCanvas *self)
{
  g_autoptr (PlaitPipeline) fragment = cut_out_selection (self);
  g_autoptr (PlaitScene) scene = plait_scene_new (fragment);
  graphene_rect_t bounds;

  if (plait_scene_get_bounds (scene, &bounds))
    add_fragment (self, fragment, bounds.origin);
}
