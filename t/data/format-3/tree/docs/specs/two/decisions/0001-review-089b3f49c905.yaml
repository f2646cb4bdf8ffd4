version: 3
item: two
seq: 1
kind: review
node: spec-approval
by: approver@example.com
at: "2026-12-31T01:43:31Z"
outcome: approved
content:
  - path: spec.md
    digest: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
    structure: "07e50772fa522872c9f355ee449d351979efa6fd"
    blob: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
files: []
