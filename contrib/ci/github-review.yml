# Copy to .github/workflows/, with github-relay.yml. A review runs the pull request's own copy of a
# workflow, which must get no secret. So this one only ends, and its end starts the relay.
name: git-loop review
# The relay reads the number here, since the event does not have it for a fork.
run-name: ${{ github.event.pull_request.number }}

on:
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  signal:
    runs-on: ubuntu-latest
    steps:
      - run: "true"
