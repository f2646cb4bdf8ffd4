# Makes a release of a tag such as v0.1.0, which must be the VERSION in the Makefile.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    # Its libraries can be linked statically, and its libc is the oldest that the programs run on.
    container: debian:12
    steps:
      - name: Install git and gh
        run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates dpkg-dev gh git
      - uses: actions/checkout@v7
      - name: Install what building needs
        run: contrib/install-deps --build

      - name: Build
        run: |
          grep -qxF "VERSION = ${GITHUB_REF_NAME#v}" Makefile
          make -j4 bindist deb

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" --generate-notes \
            build/git-loop-*-linux-*.tar.gz build/git-loop-*.sha256 build/git-loop_*.deb
