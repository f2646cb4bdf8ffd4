version: 1
artifacts:
  change.md: change.md
