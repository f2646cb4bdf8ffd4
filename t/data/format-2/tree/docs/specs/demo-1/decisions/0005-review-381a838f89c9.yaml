version: 2
item: demo-1
seq: 5
kind: review
node: design-approval
by: approver@example.com
at: "2026-12-26T07:43:42Z"
outcome: approved
content:
  - path: design.md
    digest: "3c27ae661c6fa6de86e556e34f5260b4e745aa07"
    structure: "2e6018a534ca11e9dd749167289ddccec7f41f79"
    blob: "a44ecf7ccdc6efd48d22de3b3eeb178fff8bf27e"
  - path: requirements.md
    digest: "afb4c2966447250bf72d707f2549038406b95b09"
    structure: "ed2d0c5c10e732b31fc9d1a240d9d93035764f57"
    blob: "acc7f2e74487255875cd82c924219c035128ed79"
  - path: testing-plan.md
    digest: "621c6cb6ef54582d44b8384ee6832d9529092bce"
    structure: "3f5b38a3301a0a299566061e0df12fc6ef065995"
    blob: "ece4ebb7022f544fcf113c8e7923c19b2dc9fa91"
files:
  - path: sketch.txt
    digest: "e9eed197f9311e20126f1b1c84df5f21e0b5b993"
    blob: "e9eed197f9311e20126f1b1c84df5f21e0b5b993"
