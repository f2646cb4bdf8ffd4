version: 2
item: demo-1
seq: 3
kind: force
node: critic-review
by: approver@example.com
at: "2026-12-26T07:43:41Z"
reason: "None is at hand"
