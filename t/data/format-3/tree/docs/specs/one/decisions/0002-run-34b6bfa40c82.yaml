version: 3
item: one
seq: 2
kind: run
node: build
by: approver@example.com
at: "2026-12-31T01:43:30Z"
base: "a01ce9aa2423d837ca4062a156ab671bcbeff00d"
change:
  - path: words.txt
    before: "100644 9c59e24b8393179a5d712de4f990178df5734d99"
    after: "100644 7524070c69f610dba7059caba4b8afbea155f08b"
runs:
  - node: build
    outcome: pass
    reason: "an exit status only"
    command: "grep -x first words.txt"
    row: R1
    digest: b57b47d6f9c55ec090f9b3c5f8edd12c3e0ef8ee
    structure: af2acde999ab0ac4db0a8684bc8416f961168bb8
    requirements:
      - id: "1"
        structure: c7dd658b5a05fdd8cc5200adad21453efde5f928
  - node: build
    outcome: pass
    reason: "an exit status only"
    command: "grep -x one words.txt"
    row: R2
    digest: "6773897f5b2dfb8b4bda1b390d5eb53d9aa46fad"
    structure: "452d6d376545fdec0ea7889aa625b9bc2a91c229"
    requirements:
      - id: "2"
        structure: "313772234afeefad2e86efac0cf9e48642826a5a"
  - node: build
    outcome: pass
    reason: "an exit status only"
    command: "test -s words.txt"
