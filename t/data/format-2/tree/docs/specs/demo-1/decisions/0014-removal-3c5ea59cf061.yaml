version: 2
item: demo-1
seq: 14
kind: removal
node: complete
by: approver@example.com
at: "2026-12-26T07:43:43Z"
reason: "It may move"
