Keeps every clone's board in step about which work items have ended. An _ending_
says that an item's ticket or pull request was closed or merged. Endings live in
_refs/loop/items/_, which *git fetch* and *git push* leave out. A maintainer or
a CI job runs this to fetch and push those refs. If two clones disagree, the
later event wins.

It also looks for new endings. A commit on the default branch that says
"Closes #7" ends the item _issue-7_. If *loop.forge* is set in git's
configuration, it asks the forge which tickets are closed.

No branch and no verdict changes. When an approver has closed an item, its
worktree is removed, as by *git loop-close*.

# EXAMPLES

Bring the board up to date:

```
git fetch
git loop-sync
git loop-board
```

In a GitHub workflow, note the event that started the job:

```
git loop-sync origin --event "$GITHUB_EVENT_PATH"
```

# EXIT STATUS

*0*
	The endings are exchanged. A forge that does not answer is only a warning.

*2*
	It could not run: the remote cannot be reached, or the event cannot be read.

# SEE ALSO

*git-loop*(1), *git-loop-close*(1), *git-loop-reopen*(1), *git-loop-board*(1)

_board.md_ describes endings.
