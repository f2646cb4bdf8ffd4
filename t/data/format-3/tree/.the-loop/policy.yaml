graph: .the-loop/graph.yaml
approvers: [approver@example.com]
signatures: true
testCommand: test -s words.txt
