version: 3
item: two
seq: 3
kind: review
node: review
by: approver@example.com
at: "2026-12-31T01:43:32Z"
outcome: approved
content:
  - path: spec.md
    digest: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
    structure: "07e50772fa522872c9f355ee449d351979efa6fd"
    blob: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
files:
  - path: evidence/verification.md
    digest: "327fcf06a3d9134ca2abd32c1d842492ed6d9b02"
    structure: "fb029653980e7095eb5647bafa3436c0b0d49aae"
    blob: "327fcf06a3d9134ca2abd32c1d842492ed6d9b02"
  - path: spec.md
    digest: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
    structure: "07e50772fa522872c9f355ee449d351979efa6fd"
    blob: "fc1b6eca2bed4a42691228e12f053b94cfafc571"
authors:
  - approver@example.com
base: "0a8d17038b5aa292dfdff46a50d5a946c7c4b102"
change:
  - path: words.txt
    before: "100644 7524070c69f610dba7059caba4b8afbea155f08b"
    after: "100644 b54e5951da0d3f58b9112af8e71fa86f981ac4e2"
