<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lanescope/Lanescope">
    <file>style.css</file>
    <file>css/banner.css</file>
    <file>css/compare-view.css</file>
    <file>css/filter.css</file>
    <file>css/flame.css</file>
    <file>css/notes.css</file>
    <file>css/pair-chart.css</file>
    <file>css/pair-verdict.css</file>
    <file>css/panes.css</file>
    <file>css/record.css</file>
    <file>css/share.css</file>
    <file>css/source.css</file>
    <file>css/summary.css</file>
    <file>css/table.css</file>
    <file>css/timeline.css</file>
    <file>ui/capture-page.ui</file>
    <file>ui/capture-view.ui</file>
    <file>ui/choice-bar.ui</file>
    <file>ui/compare-side.ui</file>
    <file>ui/compare-view.ui</file>
    <file>ui/details-pane.ui</file>
    <file>ui/filter-entry.ui</file>
    <file>ui/live-view.ui</file>
    <file>ui/note-editor.ui</file>
    <file>ui/pane-deck.ui</file>
    <file>ui/preferences.ui</file>
    <file>ui/process-chooser.ui</file>
    <file>ui/record-bar.ui</file>
    <file>ui/record-dialog.ui</file>
    <file>ui/save-selection.ui</file>
    <file>ui/search-bar.ui</file>
    <file>ui/share-window.ui</file>
    <file>ui/welcome-page.ui</file>
    <file>ui/window.ui</file>
    <file alias="gtk/help-overlay.ui">ui/shortcuts.ui</file>
    <file alias="icons/scalable/apps/org.lanescope.Lanescope.svg">org.lanescope.Lanescope.svg</file>
    <file compressed="true">demo.lanes</file>
  </gresource>
</gresources>
