Takes a work item off the list of open work, because its ticket was closed or
its pull request was merged or abandoned. A maintainer runs it for an ending
that *git loop-sync* cannot learn of by itself.

The ending is stored in the ref _refs/loop/items/<id>_, so no file or branch
changes. It moves the item on the board, and has no effect on any gate. Other
clones see it after *git loop-sync*.

If you are an approver, it also removes the worktree and the tmux session that
*git loop-work --detach* made for the item. A worktree with uncommitted work is
kept.

# EXAMPLES

Abandon an item, and tell the other clones:

```
git loop-close greet --reason pr-closed
git loop-sync
```

# EXIT STATUS

*0*
	The item has ended, now or earlier.

*2*
	It could not run: no such item, or a missing or unknown reason.

# SEE ALSO

*git-loop*(1), *git-loop-reopen*(1), *git-loop-sync*(1), *git-loop-board*(1)

_board.md_ describes endings.
