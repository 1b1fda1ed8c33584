ui_sources += files(
  'canvas-actions.c',
  'canvas-ask.c',
  'canvas-clipboard.c',
  'canvas-describe.c',
  'canvas-draw.c',
  'canvas-keys.c',
  'canvas-move.c',
  'canvas-place.c',
  'canvas-pointer.c',
  'canvas-view.c',
  'canvas-wires.c',
  'canvas-wiring.c',
  'canvas.c',
  'card-view.c',
  'paint.c',
  'picker.c',
  'plane.c',
  'prompt.c',
)

ui_resources += gnome.compile_resources('canvas-resources', 'canvas.gresource.xml',
  c_name: 'plait_canvas',
)
