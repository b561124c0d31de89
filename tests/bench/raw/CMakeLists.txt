# Builds a raw-byte harness for each real library. It is a project of its own, because AFL++ needs
# another compiler. build.py configures it, with SOURCES naming the folder of unpacked libraries.

cmake_minimum_required(VERSION 3.19)
project(raw_benchmarks LANGUAGES C CXX)

include(subjects.cmake)

# The headers that the libraries' own builds would write.
file(CONFIGURE OUTPUT "${generated}/config.h" CONTENT "")
file(CONFIGURE OUTPUT "${generated}/libexif/_stdint.h" CONTENT "#include <stdint.h>\n")
file(CONFIGURE OUTPUT "${generated}/nghttp2/nghttp2ver.h"
     CONTENT "#define NGHTTP2_VERSION \"\"\n#define NGHTTP2_VERSION_NUM 0\n")
configure_file("${SOURCES}/libpng/scripts/pnglibconf.h.prebuilt" "${generated}/pnglibconf.h" COPYONLY)

add_subject(libyaml FILES libyaml/src/*.c INCLUDE libyaml/include
            DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="")
add_subject(md4c FILES md4c/src/*.c INCLUDE md4c/src)
add_subject(libpng FILES libpng/png*.c zlib/*.c EXCLUDE "pngtest|gz.*"
            INCLUDE libpng zlib)
add_subject(lcms2 FILES lcms2/src/*.c INCLUDE lcms2/include)
add_subject(libexif FILES libexif/libexif/*.c libexif/libexif/*/*.c INCLUDE libexif
            DEFINE GETTEXT_PACKAGE="" LOCALEDIR="")
add_subject(nghttp2 FILES nghttp2/lib/*.c INCLUDE nghttp2/lib/includes
            DEFINE HAVE_ARPA_INET_H HAVE_NETINET_IN_H)
