version: 1
strict: true
requireItem: true
signatures: true
approvers: [approver@example.com, second@example.com]
testCommand: sh greet.sh Ada
gates:
  human-approval: {approvals: 2, notAuthor: true}
lanes:
  - {name: revert, revert: true, item: optional}
  - {name: scripts, paths: ["*.sh"], item: required, require: [design-approval]}
