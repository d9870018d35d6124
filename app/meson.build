subdir('cli')
subdir('record')

app_library = static_library(
  'app',
  files(
    'about.c',
    'adding.c',
    'application.c',
    'capture-page-view.c',
    'capture-page.c',
    'closing.c',
    'compare-chooser.c',
    'copy-summary.c',
    'dossier.c',
    'home-paths.c',
    'loading.c',
    'preferences.c',
    'recent-files.c',
    'record-window/bar.c',
    'record-window/choice-text.c',
    'record-window/control.c',
    'record-window/dialog.c',
    'record-window/live-plot.c',
    'record-window/live-view.c',
    'record-window/output-tail.c',
    'record-window/process-chooser.c',
    'record-window/recorder-process.c',
    'record-window/request.c',
    'record-window/run.c',
    'record-window/steering-actions.c',
    'record-window/steering-state.c',
    'save-selection-choices.c',
    'save-selection-job.c',
    'save-selection.c',
    'saving.c',
    'search-actions.c',
    'settings.c',
    'share-actions.c',
    'view-store.c',
    'welcome-page.c',
    'window-actions.c',
    'window.c',
  ),
  dependencies: [widgets, record, dependency('gio-unix-2.0', include_type: 'system')],
)

app = declare_dependency(link_with: app_library, link_whole: resources, dependencies: widgets)
app_main = files('main.c')
