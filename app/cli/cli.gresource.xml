<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plait/Plait/cli">
    <file>schema-frame.json</file>
    <file>schema-merge.json</file>
  </gresource>
</gresources>
