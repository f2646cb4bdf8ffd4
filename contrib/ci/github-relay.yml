# Copy to .github/workflows/, with github-review.yml, and require the status "git-loop". It records
# the decisions that are made on a pull request. See docs/pull-requests.md.
# Replace OWNER and REF with the repository that has git-loop, and a commit or tag of it.
# Replace ARCHIVE and SHA256 with the URL of a release archive for Linux, and its checksum.
#
# Each of these events runs this file as the default branch has it, and nothing of the pull request
# is checked out. Keep the secrets in the environment "git-loop", and limit that to the default
# branch: a secret of the repository can be read by any branch's workflows.
name: git-loop relay

on:
  pull_request_target:
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created, edited, deleted]
  workflow_run:
    workflows: [git-loop review]
    types: [completed]

permissions:
  contents: write
  pull-requests: write
  statuses: write

jobs:
  relay:
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request && contains(github.event.comment.body, '/loop'))
    runs-on: ubuntu-latest
    environment: {name: git-loop, deployment: false}
    concurrency: >-
      git-loop-${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.display_title }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          # A push with the job's own token starts no workflow, so your other checks would not run.
          token: ${{ secrets.GIT_LOOP_PUSH_TOKEN || github.token }}
      - uses: OWNER/git-loop/contrib/action@REF
        with: {archive: ARCHIVE, sha256: SHA256}

      - name: Relay
        env:
          NUMBER: ${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.display_title }}
          GH_TOKEN: ${{ github.token }}
          KEY: ${{ secrets.GIT_LOOP_RELAY_KEY }}
        run: |
          git config loop.forge github
          git config user.name git-loop
          git config user.email git-loop@localhost  # as the policy's `relays` has it
          git config loop.signingKey "$RUNNER_TEMP/relay-key"
          (umask 077 && printf '%s\n' "$KEY" >"$RUNNER_TEMP/relay-key")
          git loop-pr -- "$NUMBER"
