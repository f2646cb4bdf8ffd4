version: 2
item: demo-1
seq: 13
kind: review
node: human-approval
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
  - path: tasks.md
    digest: "c7ca0c24e7e57a7b126e198623b38444b52bb46f"
    structure: "bdf6b1281b350d468453ff8a4bedfa29a4d3a6d9"
    blob: "e340411400bdbce53a86cc88b494ce6fdce93841"
  - path: testing-plan.md
    digest: "621c6cb6ef54582d44b8384ee6832d9529092bce"
    structure: "3f5b38a3301a0a299566061e0df12fc6ef065995"
    blob: "edc47182acd3b0ed5cb960cb2943a0f6857b2667"
files:
  - path: design.md
    digest: "3c27ae661c6fa6de86e556e34f5260b4e745aa07"
    structure: "2e6018a534ca11e9dd749167289ddccec7f41f79"
    blob: "a44ecf7ccdc6efd48d22de3b3eeb178fff8bf27e"
  - path: evidence/verification.md
    digest: "abefb7c94fbd187751354653d071e1c752f0685d"
    structure: "12941eb1c9cdccc32e91483681e0e868815ac6ae"
    blob: "abefb7c94fbd187751354653d071e1c752f0685d"
  - path: execution-log.md
    digest: "d3c2d11df4903bf126e80a006c7218ee8722967b"
    structure: "a5cc967b337500aeae467bd52afa683dd08946e3"
    blob: "ea7c51694a1e723faaa1f9c641c5eca8422774dd"
  - path: requirements.md
    digest: "afb4c2966447250bf72d707f2549038406b95b09"
    structure: "ed2d0c5c10e732b31fc9d1a240d9d93035764f57"
    blob: "acc7f2e74487255875cd82c924219c035128ed79"
  - path: sketch.txt
    digest: "e9eed197f9311e20126f1b1c84df5f21e0b5b993"
    blob: "e9eed197f9311e20126f1b1c84df5f21e0b5b993"
  - path: tasks.md
    digest: "542c7ccc0c4070063e860f5822728c484f46b3bd"
    structure: "caa46f90e8db875ad3e5d215dcf293bade7dc0f0"
    blob: "e340411400bdbce53a86cc88b494ce6fdce93841"
  - path: testing-plan.md
    digest: "cfa3c8fdab5dc0ee96ff409923d52da4dd158b73"
    structure: "3d7aae90fb0ea2844c2ac83f3eb7d901b9fbaac1"
    blob: "edc47182acd3b0ed5cb960cb2943a0f6857b2667"
authors:
  - author@example.com
base: "f04141cc6cfb0a28042b929b5af21225de99fbdf"
includes:
  - demo-1/0012-review-87be3ea7ef1a.yaml
change:
  - path: greet.sh
    after: "100644 851053a36e78d1ba423b4b82cbe8fff8b5eba669"
