Given a work item, it answers "was each requirement built and tested?" For each
one it shows the tasks that cite it, the rows of the testing plan that prove it,
and their results. It marks a requirement that lacks any of those, and a result
that is out of date. It reads the item's files from the index.

Given <file>:<line>, it answers "why is this line here?" It finds the commit
that last changed the line, and shows that commit's work item, the requirements
and who approved them. This needs a clone that is not shallow.

Anyone may run it. It runs no test and changes nothing.

# EXAMPLES

Look for gaps before you ask for the final review:

```
git loop-trace greet
```

Draw the same as a diagram:

```
git loop-trace greet --format mermaid
```

Find out who approved line 2 of a script, as it was in a release:

```
git loop-trace greet.sh:2 --rev v1.1
```

# EXIT STATUS

*0*
	The trace was shown, even if it has gaps or the line belongs to no item.

*2*
	It could not run: bad usage, or no such item, file or line.

# SEE ALSO

*git-loop*(1), *git-loop-verify*(1), *git-loop-audit*(1), *trace-artifacts*(1)

_verification.md_ says how requirements are cited, and _audit.md_ how a line's
item is found.
