#!/bin/bash -eu
cmake -S .clusterfuzzlite -B "$WORK/$FUZZING_ENGINE-$SANITIZER-$ARCHITECTURE"
cmake --build "$WORK/$FUZZING_ENGINE-$SANITIZER-$ARCHITECTURE" --target confute_oss_fuzz \
  --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
