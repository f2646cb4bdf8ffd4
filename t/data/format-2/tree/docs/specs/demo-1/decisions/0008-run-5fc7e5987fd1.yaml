version: 2
item: demo-1
seq: 8
kind: run
node: implementation
by: author@example.com
at: "2026-12-26T07:43:42Z"
outcome: pass
command: "sh greet.sh Ada"
sameCodeAs: "0006-run-d49929260ec4.yaml"
