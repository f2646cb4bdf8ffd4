Some projects keep a _living document_ that says what the system does today. A
work item then holds a _delta_: a file of the entries that it adds to that
document, changes, removes or renames. In OpenSpec an entry is a requirement,
and its _cases_ are scenarios.

This finds the mistakes that would spoil the living document when the delta is
applied. Each new or changed entry must have a text and a case. No entry may be
listed twice, and a changed one must keep the cases that it has now.

*git loop-check* applies it under the OpenSpec preset. Run it yourself to try
the options for a graph of your own. It reads files from the index, and does not
apply the delta or change anything.

# EXAMPLES

Check a delta of OpenSpec against _openspec/specs/greeting/spec.md_:

```
cd openspec/changes/greet
validate-deltas --entry Requirement: --case Scenario: \\
    --adds "ADDED Requirements" --changes "MODIFIED Requirements" \\
    --removes "REMOVED Requirements" \\
    --renames "RENAMED Requirements" \\
    --living ../.. specs/greeting/spec.md
```

# EXIT STATUS

*0*
	The deltas can be applied. There may be warnings.

*1*
	A delta is missing, or has an error.

*2*
	It could not run: bad usage, or an unreadable policy.

# SEE ALSO

*git-loop*(1), *validate-artifacts*(1), *git-loop-graph*(5)

_presets.md_ describes the OpenSpec preset.
