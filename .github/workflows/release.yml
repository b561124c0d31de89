# The checks that take too long for every change.
name: Release checks

on:
  workflow_dispatch:
  schedule:
    - cron: "41 2 * * 1"

permissions: read-all

jobs:
  release:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && ./run release
