cli_sources = files(
  'command.c',
  'convert.c',
  'counters.c',
  'events.c',
  'frames.c',
  'hotspots.c',
  'info.c',
  'lines.c',
  'main.c',
  'progress-line.c',
  'render.c',
)
