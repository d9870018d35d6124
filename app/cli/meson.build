cli_sources = files(
  'command.c',
  'convert.c',
  'events.c',
  'frames.c',
  'hotspots.c',
  'info.c',
  'main.c',
  'progress-line.c',
  'render.c',
)
