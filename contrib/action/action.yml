name: Set up git-loop
description: Puts git-loop on PATH, from a file of `make bindist`, or built from this source and cached.

inputs:
  archive:
    description: The path or the URL of such a file. Without it, git-loop is built.
    default: ""
  sha256:
    description: Its checksum, which a URL needs.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      if: inputs.archive == ''
      shell: bash
      run: |
        key=$("$GITHUB_ACTION_PATH/install" --key)
        echo "key=$key" >>"$GITHUB_OUTPUT"

    - if: inputs.archive == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/git-loop-cache
        key: ${{ steps.source.outputs.key }}

    - shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: '"$GITHUB_ACTION_PATH/install"'
