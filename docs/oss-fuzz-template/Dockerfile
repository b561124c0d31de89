FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/project
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/project
