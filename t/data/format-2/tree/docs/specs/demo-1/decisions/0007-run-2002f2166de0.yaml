version: 2
item: demo-1
seq: 7
kind: run
node: verification
by: author@example.com
at: "2026-12-26T07:43:42Z"
outcome: pass
command: "! sh greet.sh"
row: T2
digest: "5cc196bc236ccb8c86540052c34dec16d3c4dcc8"
structure: "9c159ac93ed2153575d0c6ebe119d39c4d795e63"
requirements:
  - id: "1.2"
    structure: eb6b450fdc1169e691047ceb831a5b76304b6d60
sameCodeAs: "0006-run-d49929260ec4.yaml"
