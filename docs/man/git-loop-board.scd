Gives anyone on the team an overview of the work. It finds the work items on all
local and remote-tracking branches, and shows the newest committed version of
each, with its phase and what it waits for. The items come in four groups:

*needs-you*
	An approver has something to decide.

*in-progress*
	The author has something to do.

*shipped*
	The work has reached the default branch.

*idle*
	The work was abandoned or reverted.

It checks nothing out and changes nothing. It does not fetch either, so run *git
fetch* first to see what others have pushed.

# EXAMPLES

See what waits on you:

```
git fetch
git loop-board --mine
```

List the ids of the items that wait for an approver:

```
git loop-board --group needs-you --format json | jq -r '.[].workItem'
```

Write a page for a browser:

```
git loop-board --format html >board.html
```

# EXIT STATUS

*0*
	The board was shown, even if it is empty. A branch that cannot be read gets
	a warning.

*2*
	It could not run, or some branch could not be read and no item was found on
	the others.

# SEE ALSO

*git-loop*(1), *git-loop-check*(1), *git-loop-close*(1), *git-loop-sync*(1)

_board.md_ describes endings and labels, and _scripting.md_ the JSON.
