# Copy to .github/workflows/. It keeps the board in step with closed and reopened tickets.
# Replace OWNER and REF with the repository that has git-loop, and a commit or tag of it.
# Replace ARCHIVE and SHA256 with the URL of a release archive for Linux, and its checksum.
name: git-loop endings

on:
  issues:
    types: [closed, reopened]
  # Unlike pull_request, this has a token that can write also for a fork.
  pull_request_target:
    types: [closed, reopened]

permissions:
  contents: write

jobs:
  sync:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
      - uses: OWNER/git-loop/contrib/action@REF
        with: {archive: ARCHIVE, sha256: SHA256}
      - run: git loop-sync --event "$GITHUB_EVENT_PATH"
