man_pages = []
if not meson.can_run_host_binaries()
  warning('The man pages are left out, since they are made by running the programs.')
  subdir_done()
endif

foreach name, program : {'lanescope': viewer, 'lanescope-cli': cli}
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [find_program('generate'), '@INPUT@', program, meson.project_version()],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
