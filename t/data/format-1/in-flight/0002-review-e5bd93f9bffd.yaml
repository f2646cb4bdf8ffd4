version: 1
item: demo-1
seq: 2
kind: review
node: requirements-approval
by: approver@example.com
at: "2026-12-25T20:12:10Z"
outcome: approved
content:
  - path: requirements.md
    digest: "afb4c2966447250bf72d707f2549038406b95b09"
    blob: "76924e9afced20cb9cc317b21628781bc0f3cb76"
