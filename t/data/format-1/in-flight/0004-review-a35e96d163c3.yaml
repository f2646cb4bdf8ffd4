version: 1
item: demo-1
seq: 4
kind: review
node: human-approval
by: approver@example.com
at: "2026-12-25T20:12:10Z"
outcome: approved
content:
  - path: design.md
    digest: "1def32137ef30cffe84aa253b1f01c07cabacf04"
    blob: "6e1a802d5976a0c4be318bc975e9c419889925cc"
  - path: requirements.md
    digest: "afb4c2966447250bf72d707f2549038406b95b09"
    blob: "76924e9afced20cb9cc317b21628781bc0f3cb76"
  - path: tasks.md
    digest: "c7ca0c24e7e57a7b126e198623b38444b52bb46f"
    blob: "13e76b06d9625e9762f32ebffefa4154f53e759e"
  - path: testing-plan.md
    digest: "621c6cb6ef54582d44b8384ee6832d9529092bce"
    blob: "ece4ebb7022f544fcf113c8e7923c19b2dc9fa91"
code:
  - "01bf77ecc9218ce2140fdc4949124eae54357e04"
  - e010ee089a13d1ac02ec5307168b5e931b41fa8f
codeAll:
  - d2979466560ce7871e1e9a31c62ae76853fae4be
