version: 3
item: one
seq: 3
kind: review
node: review
by: approver@example.com
at: "2026-12-31T01:43:30Z"
outcome: approved
content:
  - path: spec.md
    digest: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
    structure: "05db830d657ce6b8b05313a9c8ce40d74fc856ed"
    blob: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
files:
  - path: evidence/verification.md
    digest: "428f230e4d35e9417467fb81dbc76085868d3d42"
    structure: "3204335bad3e58f45b0b6b7af70030115b379d94"
    blob: "428f230e4d35e9417467fb81dbc76085868d3d42"
  - path: spec.md
    digest: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
    structure: "05db830d657ce6b8b05313a9c8ce40d74fc856ed"
    blob: "8938e8cee49b7888589ece44e629d6fc58a6cf56"
authors:
  - approver@example.com
base: "a01ce9aa2423d837ca4062a156ab671bcbeff00d"
change:
  - path: words.txt
    before: "100644 9c59e24b8393179a5d712de4f990178df5734d99"
    after: "100644 7524070c69f610dba7059caba4b8afbea155f08b"
