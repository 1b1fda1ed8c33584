<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="plait">
  <schema id="org.plait.Plait" path="/org/plait/Plait/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="show-palette" type="b">
      <default>true</default>
      <summary>Whether a new window shows the palette</summary>
    </key>
    <key name="show-all-nodes" type="b">
      <default>false</default>
      <summary>Whether the palette also lists the nodes that are seldom needed</summary>
    </key>
    <key name="canvas-share" type="d">
      <range min="0" max="1"/>
      <default>0.5</default>
      <summary>The share of a new window’s height that the canvas takes, above the preview</summary>
    </key>
    <key name="details-width" type="i">
      <default>0</default>
      <summary>The width of a record’s details in the preview, or 0 for the usual one</summary>
    </key>
    <key name="trace-width" type="i">
      <default>0</default>
      <summary>The width of a trace in the preview, or 0 for the usual one</summary>
    </key>
  </schema>
</schemalist>
