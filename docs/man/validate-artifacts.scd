Checks that Markdown files have the parts which the options ask for. It is the
main check of the graph: a step's "with:" keys are these options, and *git
loop-check* applies them. Run it yourself to try a rule for a graph of your own,
or to hold any document to an outline. It judges form, and cannot tell whether
the text is right.

A heading matches whatever its level, case, emphasis or leading number. The
file name "a.md|b.md" means that exactly one of the two must exist.

Files are read from the index, or from disk outside a repository, and "-" is
standard input. Nothing is changed.

# EXAMPLES

Require a locked design with two sections:

```
validate-artifacts --locked --section Architecture \\
    --section "Testing strategy" docs/specs/greet/design.md
```

Require that every task is ticked:

```
validate-artifacts --checkmarks complete docs/specs/greet/tasks.md
```

Refuse a word outside code, with a message of your own:

```
echo 'The limit is TBD.' |
    validate-artifacts --prose --lacks TBD --say "decide this" -
```

# EXIT STATUS

*0*
	The files have all that was asked for. There may be warnings.

*1*
	A file is missing, or fails a check.

*2*
	It could not run: bad usage, an invalid pattern or an unreadable policy.

# SEE ALSO

*git-loop*(1), *git-loop-check*(1), *lint-artifacts*(1), *git-loop-graph*(5)

_rules.md_ explains each finding.
