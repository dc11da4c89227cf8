name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: golang:1.26-bookworm
      options: --privileged # some tests make network and mount namespaces of their own
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the promises are checked against the released commit
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
    container:
      image: golang:1.26-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the tag gives the version
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make dist
      - name: Attach the release to its tag
        env:
          GH_TOKEN: ${{ github.token }}
        # A release's files have no folders, so the apt index goes up inside an archive of the whole of dist.
        run: |
          apt-get install -y --no-install-recommends gh
          tar -cf scrabbletron-apt.tar dist
          gh release create "$GITHUB_REF_NAME" --generate-notes dist/*.deb dist/SHA256SUMS scrabbletron-apt.tar
