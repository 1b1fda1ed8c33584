"""Stands in for a file manager: a small window from which the files given can be dragged."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(f"{Path(name).as_uri()}\r\n" for name in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode()))
window = Gtk.Window(title="Files", decorated=False, default_width=100, default_height=100)
window.add_controller(Gtk.DragSource(content=content))
window.present()
GLib.MainLoop().run()
