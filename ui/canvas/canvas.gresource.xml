<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/canvas">
    <file>menus.ui</file>
    <file>picker.ui</file>
    <file>prompt.ui</file>
  </gresource>
</gresources>
