version: 1
item: demo-1
seq: 3
kind: review
node: design-approval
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
  - path: testing-plan.md
    digest: "621c6cb6ef54582d44b8384ee6832d9529092bce"
    blob: "ece4ebb7022f544fcf113c8e7923c19b2dc9fa91"
