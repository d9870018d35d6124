<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lanescope">
  <schema id="org.lanescope.Lanescope" path="/org/lanescope/Lanescope/">
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Whether the window is light, dark or follows the desktop</summary>
    </key>
    <key name="symbol-path" type="s">
      <default>''</default>
      <summary>Folders with programs and debug files, separated by colons</summary>
    </key>
    <key name="source-folder" type="ay">
      <default>b''</default>
      <summary>The folder in which the Source pane looks for source files</summary>
    </key>
    <key name="debuginfod" type="b">
      <default>false</default>
      <summary>Whether missing programs and debug files are downloaded</summary>
    </key>
    <key name="restore-views" type="b">
      <default>true</default>
      <summary>Whether a capture opens as it was left</summary>
    </key>
    <key name="hide-unmatched-lanes" type="b">
      <default>false</default>
      <summary>Whether lanes without a match of the filter are left out</summary>
    </key>
    <key name="snap-to-edges" type="b">
      <default>true</default>
      <summary>Whether a dragged range snaps to slices and notes</summary>
    </key>
    <key name="anonymize" type="b">
      <default>true</default>
      <summary>Whether images and summaries leave out users, hosts, home folders and environment values</summary>
    </key>
    <key name="share-size" type="s">
      <choices>
        <choice value="forum"/>
        <choice value="hd"/>
        <choice value="custom"/>
      </choices>
      <default>'forum'</default>
      <summary>The size of shared pictures</summary>
    </key>
    <key name="share-width" type="i">
      <range min="200" max="8192"/>
      <default>1280</default>
      <summary>The width of a picture of custom size</summary>
    </key>
    <key name="share-height" type="i">
      <range min="100" max="8192"/>
      <default>720</default>
      <summary>The height of a picture of custom size</summary>
    </key>
    <key name="share-scale" type="i">
      <range min="1" max="2"/>
      <default>1</default>
      <summary>The pixels of a shared picture for each of its size</summary>
    </key>
    <key name="share-theme" type="s">
      <choices>
        <choice value="window"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'window'</default>
      <summary>Whether shared pictures are light, dark or like the window</summary>
    </key>
    <key name="share-format" type="s">
      <choices>
        <choice value="png"/>
        <choice value="svg"/>
      </choices>
      <default>'png'</default>
      <summary>The format of shared pictures</summary>
    </key>
    <key name="record-program" type="s">
      <default>''</default>
      <summary>The program that was last recorded</summary>
    </key>
    <key name="record-arguments" type="s">
      <default>''</default>
      <summary>Its arguments, quoted as for a shell</summary>
    </key>
    <key name="record-folder" type="s">
      <default>''</default>
      <summary>The folder that it starts in</summary>
    </key>
    <key name="record-environment" type="s">
      <default>''</default>
      <summary>Its variables, as NAME=VALUE</summary>
    </key>
    <key name="record-attaches" type="b">
      <default>false</default>
      <summary>Whether to record a running process instead</summary>
    </key>
    <key name="record-samples" type="b">
      <default>true</default>
      <summary>Whether to record CPU samples</summary>
    </key>
    <key name="record-waits" type="b">
      <default>true</default>
      <summary>Whether to record thread states and waits</summary>
    </key>
    <key name="record-calls" type="b">
      <default>true</default>
      <summary>Whether to record API calls</summary>
    </key>
    <key name="record-gpu" type="b">
      <default>true</default>
      <summary>Whether to record GPU work</summary>
    </key>
    <key name="record-memory" type="b">
      <default>true</default>
      <summary>Whether to record memory and counters</summary>
    </key>
    <key name="record-delay" type="i">
      <range min="0" max="86400"/>
      <default>0</default>
      <summary>The seconds before a recording starts</summary>
    </key>
    <key name="record-duration" type="i">
      <range min="0" max="86400"/>
      <default>0</default>
      <summary>The seconds that a recording lasts, or 0 for no limit</summary>
    </key>
    <key name="record-keep-running" type="b">
      <default>false</default>
      <summary>Whether the program runs on after the recording</summary>
    </key>
    <key name="record-flight" type="b">
      <default>false</default>
      <summary>Whether to keep only the latest seconds</summary>
    </key>
    <key name="record-flight-length" type="i">
      <range min="1" max="600"/>
      <default>5</default>
      <summary>The seconds that a flight recording keeps</summary>
    </key>
    <key name="record-slow-frame" type="i">
      <range min="0" max="60000"/>
      <default>0</default>
      <summary>The milliseconds of a frame that saves a flight recording, or 0 for none</summary>
    </key>
    <key name="record-output-folder" type="s">
      <default>''</default>
      <summary>The folder for recorded captures; empty for the default</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1440, 900)</default>
      <summary>The width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
  </schema>
</schemalist>
