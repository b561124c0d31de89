#!/bin/bash -eu
build=$WORK/$FUZZING_ENGINE-$SANITIZER-$ARCHITECTURE
cmake -S . -B "$build"
cmake --build "$build" --target confute_oss_fuzz --parallel "$(nproc)"

# Or, without CMake:
# third_party/confute/cmake/oss_fuzz/build_fuzzer codec fuzz/codec.cc -Iinclude libcodec.a
