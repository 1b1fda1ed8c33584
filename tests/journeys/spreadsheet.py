"""Stands in for a spreadsheet: puts the text given on the clipboard, says so, and keeps it there."""

import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

Gtk.init()
display = Gdk.Display.get_default()
content = Gdk.ContentProvider.new_for_bytes("text/plain;charset=utf-8", GLib.Bytes.new(sys.argv[1].encode()))
display.get_clipboard().set_content(content)
display.sync()
print("Copied", flush=True)
GLib.MainLoop().run()
