version: 2
item: demo-1
seq: 2
kind: skip
node: self-review
by: approver@example.com
at: "2026-12-26T07:43:41Z"
reason: "One reader is enough"
skip:
  - self-review
