name: Set up git-loop
description: Puts git-loop on PATH, from a release archive, or else built from this source.

inputs:
  archive:
    description: The path or the URL of a release archive. Without it, git-loop is built, which takes minutes.
    default: ""
  sha256:
    description: Its checksum, which a URL needs.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: '"$GITHUB_ACTION_PATH/install"'
