version: 3
item: one
seq: 1
kind: review
node: spec-approval
by: approver@example.com
at: "2026-12-31T01:43:30Z"
outcome: approved
content:
  - path: spec.md
    digest: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
    structure: "05db830d657ce6b8b05313a9c8ce40d74fc856ed"
    blob: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
files: []
