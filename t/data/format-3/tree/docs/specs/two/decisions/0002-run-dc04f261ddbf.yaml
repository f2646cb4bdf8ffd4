version: 3
item: two
seq: 2
kind: run
node: build
by: approver@example.com
at: "2026-12-31T01:43:32Z"
base: "0a8d17038b5aa292dfdff46a50d5a946c7c4b102"
change:
  - path: words.txt
    before: "100644 7524070c69f610dba7059caba4b8afbea155f08b"
    after: "100644 b54e5951da0d3f58b9112af8e71fa86f981ac4e2"
runs:
  - node: build
    outcome: pass
    reason: "an exit status only"
    command: "grep -x two words.txt"
    row: R1
    digest: e7e34aac7c00464cb6a3321cda2085cad49c6381
    structure: "285a9fde4d7f92941aafaf8c58bb7302b7e1c3ea"
    requirements:
      - id: "1"
        structure: "426aac780fd50eef98946502327fcb9586a44c09"
  - node: build
    outcome: pass
    reason: "an exit status only"
    command: "test -s words.txt"
  - node: build
    outcome: pass
    reason: "an exit status only"
    proves: "one:R1"
