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
    # The Debian package is for this release of Debian, and the libraries' sources are from it.
    container: debian:12
    steps:
      - name: Install the tools
        run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates cmake curl dpkg-dev gh git
      - uses: actions/checkout@v7
      - uses: mlugg/setup-zig@v2
        with: {version: 0.15.2}
      - name: Install what building needs
        run: contrib/install-deps --build

      - name: Build
        run: |
          grep -qxF "VERSION = ${GITHUB_REF_NAME#v}" Makefile
          make -j4 release deb

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" --generate-notes \
            build/git-loop-*.tar.gz build/git-loop-*.sha256 build/git-loop-*.tgz build/git-loop_*.deb
