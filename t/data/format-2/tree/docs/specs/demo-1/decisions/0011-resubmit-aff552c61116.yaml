version: 2
item: demo-1
seq: 11
kind: resubmit
node: human-approval
by: author@example.com
at: "2026-12-26T07:43:42Z"
