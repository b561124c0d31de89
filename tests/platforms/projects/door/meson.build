project('door', 'cpp', default_options: ['cpp_std=c++20', 'optimization=1', 'b_sanitize=address', 'b_lundef=false'])
add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')

door = library('door', 'door.cc')
executable('door_fuzzer', 'properties.cc', link_with: door,
           dependencies: dependency('confute'), link_args: '-fsanitize=fuzzer')
