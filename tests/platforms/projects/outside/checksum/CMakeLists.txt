add_library(checksum STATIC checksum.cc)
target_include_directories(checksum PUBLIC .)
