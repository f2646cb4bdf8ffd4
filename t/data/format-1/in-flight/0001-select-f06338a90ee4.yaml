version: 1
item: demo-1
seq: 1
kind: select
node: phase-selection
by: approver@example.com
at: "2026-12-25T20:12:10Z"
