# What runs inside other programs: libc only, no sanitizer, and never unloaded, since threads keep
# its destructor. Each library is built for every entry of "injections".
injections = {'native': {'suffix': '', 'arguments': []}}
if host_machine.cpu_family() == 'x86_64' and compiler.links(
  '#include <errno.h>\nint main (void) { return errno; }',
  args: '-m32',
  name: '32-bit programs',
)
  injections += {'32': {'suffix': '-32', 'arguments': ['-m32']}}
endif

injected_options = {
  'gnu_symbol_visibility': 'hidden',
  'include_directories': root,
  'override_options': ['b_sanitize=none', 'optimization=2'],
}
injected_c_arguments = compiler.get_supported_arguments('-fno-sanitize=all')
injected_link_arguments = injected_c_arguments + ['-Wl,-z,nodelete', '-Wl,-Bsymbolic', '-pthread']

ring_writers = {}
foreach name, injection : injections
  ring_writers += {
    name: static_library(
      'ring-writer' + injection['suffix'],
      'pages.c',
      'renderdoc.c',
      'steering.c',
      'writer.c',
      c_args: injected_c_arguments + injection['arguments'],
      pic: true,
      kwargs: injected_options,
    ),
  }
endforeach

renderdoc_guard = []
if has_renderdoc
  renderdoc_guard = shared_library(
    'lanescope-renderdoc',
    'renderdoc-guard.c',
    c_args: injected_c_arguments,
    link_args: injected_link_arguments,
    install: true,
    install_dir: injection_folder / 'inject',
    kwargs: injected_options,
  )
endif
