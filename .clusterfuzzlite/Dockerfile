FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/confute
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/confute
