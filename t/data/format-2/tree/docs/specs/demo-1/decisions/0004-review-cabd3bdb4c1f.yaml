version: 2
item: demo-1
seq: 4
kind: review
node: requirements-approval
by: approver@example.com
at: "2026-12-26T07:43:41Z"
outcome: approved
reason: Clear.
content:
  - path: requirements.md
    digest: "afb4c2966447250bf72d707f2549038406b95b09"
    structure: "ed2d0c5c10e732b31fc9d1a240d9d93035764f57"
    blob: "acc7f2e74487255875cd82c924219c035128ed79"
files: []
