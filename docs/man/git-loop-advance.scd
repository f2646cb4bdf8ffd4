An author runs this to say that the step in hand is done. It judges the staged
files of the work item. If the current document has all that its step asks for,
it locks that document, brings _execution-log.md_ up to date, and starts the
next document from its template. Otherwise it prints what is missing.

When only a run of the policy's test command is missing, it runs that command
and records the result. It never passes a gate: there it says who is
awaited.

It stages what it writes. With *--commit* it also runs every test that is missing
or stale, on the staged code, and makes one commit. It names what it leaves out
of that. Running it a second time changes nothing.

# EXAMPLES

Finish the requirements, after you have written them:

```
git add docs/specs/greet
git loop-advance greet
```

Stage the item's folder, advance and commit in one step:

```
git loop-advance greet --commit -m "docs(greet): design it"
```

Ask for another review, and answer a comment:

```
git loop-advance greet --resubmit --commit --push --reply "a.py:7:It was a typo."
```

# EXIT STATUS

*0*
	The item went as far as it can. It may still be blocked; *git loop-check*
	tells a script that.

*1*
	The tests failed, or the command refused, as it does when a file that it
	must write has unstaged edits.

*2*
	It could not run: bad usage, or no such item.

# SEE ALSO

*git-loop*(1), *git-loop-check*(1), *git-loop-review*(1), *git-loop-graph*(5)

_items.md_ says what a small and a larger item need.
