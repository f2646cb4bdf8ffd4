Shows a work item's phase where people look for it. It sets the key "phase" in
the front matter of each file, and stages the file. *git loop-advance* does this
to the item's _execution-log.md_, so only a script of your own needs to call it.

If *loop.forge* is set in git's configuration and the item's id is
issue-<number>, that ticket gets the phase's label in place of its earlier one.
Its other labels stay.

The phase is only a label: setting it moves no item past a gate. If the file is
"-", it reads a document from standard input and prints the result instead.

# EXAMPLES

Label an item as being in design:

```
set-phase-label --phase design docs/specs/greet/execution-log.md
```

See the result without changing the file:

```
set-phase-label --phase design - <docs/specs/greet/execution-log.md
```

# EXIT STATUS

*0*
	The phase is set. A forge that does not answer is only a warning.

*1*
	A file is missing or has unstaged edits. Nothing was written.

*2*
	It could not run: bad usage, or no repository.

# SEE ALSO

*git-loop*(1), *git-loop-advance*(1), *git-loop-policy*(5)
