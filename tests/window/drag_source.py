"""A small window, out of which the file that is named can be dragged as from a file manager."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402


def give(_button: Gtk.Widget, _drag: Gdk.DragContext, data: Gtk.SelectionData, *_: int) -> None:
    data.set_uris([Path(sys.argv[1]).resolve().as_uri()])


button = Gtk.Button()
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", give)
window = Gtk.Window(decorated=False, default_width=80, default_height=80, child=button)
window.show_all()
Gtk.main()
