version: 2
item: demo-1
seq: 1
kind: select
node: phase-selection
by: approver@example.com
at: "2026-12-26T07:43:41Z"
