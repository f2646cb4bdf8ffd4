Returns a work item to the open work on the board. A maintainer runs it when an
item was closed by mistake, or when abandoned work is taken up again. It undoes
an ending, whether *git loop-close* or *git loop-sync* noted that.

It adds an event to the ref _refs/loop/items/<id>_, and the ending stays in that
ref's history. No file, branch or approval changes, and the ticket on the forge
is not reopened. Other clones see the change after *git loop-sync*.

# EXAMPLES

Take an item up again, and tell the other clones:

```
git loop-reopen greet
git loop-sync
```

# EXIT STATUS

*0*
	The item is reopened, or had not ended.

*2*
	It could not run: bad usage, or no such item.

# SEE ALSO

*git-loop*(1), *git-loop-close*(1), *git-loop-sync*(1), *git-loop-board*(1)

_board.md_ describes endings.
