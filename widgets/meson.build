subdir('paint')

widgets_public = [
  paint,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

widgets_library = static_library(
  'widgets',
  files(
    'capture-view.c',
    'event-text.c',
    'job.c',
    'panes/capture-sheet.c',
    'panes/choices.c',
    'panes/counters-pane.c',
    'panes/details-pane.c',
    'panes/events-pane.c',
    'panes/hotspot-columns.c',
    'panes/hotspot-list.c',
    'panes/hotspot-pane.c',
    'panes/pane-deck.c',
    'panes/pane.c',
    'panes/sheet.c',
    'panes/source-folder.c',
    'panes/source-pane.c',
    'panes/source-tools.c',
    'panes/table-query.c',
    'selection-matches.c',
    'selection.c',
    'table/table-body.c',
    'table/table-changes.c',
    'table/table-export.c',
    'table/table-fetch.c',
    'table/table-geometry.c',
    'table/table-header.c',
    'table/table-input.c',
    'table/table-menu.c',
    'table/table-row.c',
    'table/table-view.c',
    'timeline/keys.c',
    'timeline/navigation.c',
    'timeline/pointer.c',
    'timeline/timeline.c',
    'timeline/tooltip.c',
  ),
  dependencies: widgets_public,
)

widgets = declare_dependency(link_with: widgets_library, dependencies: widgets_public)
