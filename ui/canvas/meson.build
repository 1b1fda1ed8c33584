ui_sources += files(
  'canvas-actions.c',
  'canvas-draw.c',
  'canvas-keys.c',
  'canvas-pointer.c',
  'canvas.c',
  'card-view.c',
  'describe.c',
  'drag.c',
  'model.c',
  'paint.c',
  'picker.c',
  'place.c',
  'plane.c',
  'popovers.c',
  'prompt.c',
  'viewport.c',
  'wire-drag.c',
  'wires.c',
)

ui_resources += gnome.compile_resources('canvas-resources', 'canvas.gresource.xml',
  c_name: 'plait_canvas',
)
