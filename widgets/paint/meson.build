paint_public = [model, dependency('pangocairo', include_type: 'system')]

paint_library = static_library(
  'paint',
  files(
    'counter.c',
    'cues.c',
    'emphasis.c',
    'flame.c',
    'frame-marks.c',
    'frame-strip.c',
    'gaps.c',
    'headers.c',
    'highlights.c',
    'image.c',
    'lane-pairs.c',
    'layout-arranging.c',
    'layout-editing.c',
    'layout-folding.c',
    'layout-gaps.c',
    'layout-saving.c',
    'layout.c',
    'lettering.c',
    'names.c',
    'overview.c',
    'painter.c',
    'painting.c',
    'pair-image.c',
    'ruler.c',
    'scene.c',
    'slices.c',
    'theme.c',
  ),
  dependencies: [paint_public, xxhash],
)

paint = declare_dependency(link_with: paint_library, dependencies: paint_public)
