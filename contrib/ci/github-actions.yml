# Copy to .github/workflows/. It judges each pull request and each group of the merge queue, and runs
# the testing plans and the proofs of shipped requirements again, the proofs also on the default
# branch. It runs the pull request's code, so it is given no secret.
# Replace OWNER and REF with the repository that has git-loop, and a commit or tag of it.
# Replace ARCHIVE and SHA256 with the URL of a release archive for Linux, and its checksum.
name: git-loop

on:
  pull_request:
    # A change of the base branch is "edited".
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [main, master]

permissions:
  contents: read

env:
  DEFAULT: ${{ github.event.repository.default_branch }}
  INTO: ${{ github.event.merge_group.base_ref || github.base_ref }}
  START: ${{ github.event.merge_group.base_sha }}

jobs:
  gate:
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      security-events: write
      statuses: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.merge_group.head_sha || github.event.pull_request.head.sha }}
          fetch-depth: 0
      - uses: OWNER/git-loop/contrib/action@REF
        with: {archive: ARCHIVE, sha256: SHA256}

      - name: Write SARIF
        run: |
          git remote set-head origin "$DEFAULT"
          git loop-check --range "${START:-origin/$INTO}..HEAD" --into "$INTO" --format sarif \
            >"$RUNNER_TEMP/git-loop.sarif" || test $? = 1

      # Needs code scanning, and a token that pull requests from forks do not get.
      - uses: github/codeql-action/upload-sarif@v4
        continue-on-error: true
        with:
          sarif_file: ${{ runner.temp }}/git-loop.sarif

      - name: Judge the commits
        run: git loop-check --range "${START:-origin/$INTO}..HEAD" --into "$INTO" --format github

      # The queue waits for the status that the relay gives a pull request.
      - name: Tell the merge queue
        if: github.event_name == 'merge_group'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh api --silent "repos/$GITHUB_REPOSITORY/statuses/$(git rev-parse HEAD)" \
            -f context=git-loop -f state=success -f description="this may land"

  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.merge_group.head_sha || github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/git-loop/contrib/action@REF
        with: {archive: ARCHIVE, sha256: SHA256}

      # Add here what your tests need.

      # Catches what a lane's commit breaks, and a run that was only claimed.
      - name: Prove the requirements in force
        run: |
          git remote set-head origin "$DEFAULT"
          git loop-verify --all

      - name: Run the plans of the items whose work is done
        if: github.event_name != 'push'
        run: |
          . "$GIT_LOOP_SHARE/git-loop.sh"
          loop_rerun_plans "${START:-origin/$INTO}..HEAD"
