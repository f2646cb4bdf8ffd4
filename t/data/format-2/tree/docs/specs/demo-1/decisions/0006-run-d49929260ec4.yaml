version: 2
item: demo-1
seq: 6
kind: run
node: verification
by: author@example.com
at: "2026-12-26T07:43:42Z"
outcome: pass
command: "sh greet.sh Ada | grep Ada"
row: T1
digest: f4598fdabf6b8945741356d8959fe8ecee568ae2
structure: "7a80d365e4554036fae3dd2ab32209d4c7b23e46"
requirements:
  - id: "1.1"
    structure: e4bd3a14a58d71e88abf49fc5e933910389d9daa
base: "f04141cc6cfb0a28042b929b5af21225de99fbdf"
change:
  - path: greet.sh
    after: "100644 851053a36e78d1ba423b4b82cbe8fff8b5eba669"
