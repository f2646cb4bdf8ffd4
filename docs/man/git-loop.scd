git-loop keeps a product's requirements proved. A change says what must hold and
gives the test for it, and git's hooks refuse a push of code that nobody approved.
Specs, test runs and approvals are files in the repository, so every clone can
check them offline.

Without a command, *git loop* shows this branch's work item, whether the hooks
are installed, what waits on you, and what to type next. It changes nothing and
does not fetch. Each command has two spellings: *git loop check* is *git
loop-check*.

*--format json* says the same to a program: whether the work would land, what
is stale, who is awaited, and the next steps. _scripting.md_ lists the keys.

Most commands read the index and not the work tree, so run *git add* after an
edit. Where an <id> is optional, the default is the item that the branch names:
_feat/greet_ names _greet_.

## Terms

*work item*
	One change, with a folder of its own, by default _docs/specs/<id>/_.

*artifact*
	A Markdown file in that folder, such as the requirements or the design. It
	is *locked* once its front matter says "status: approved".

*graph*, *node*
	The process, and one step of it. See *git-loop-graph*(5).

*gate*
	A node at which a person decides. The *push gate* is another thing: it
	judges the commits of a push.

*policy*, *approver*
	The repository's settings, and a person whom they allow to decide. See
	*git-loop-policy*(5).

*record*
	A file in the item's folder that holds one decision or one test run. See
	*git-loop-records*(5).

*forge*
	The site that hosts the pull requests and the tickets, such as GitHub.

## Checks that are programs

The graph's checks and actions also run on their own, for scripts:
*validate-artifacts*(1), *validate-deltas*(1), *lint-artifacts*(1),
*trace-artifacts*(1), *verify-tests*(1), *record-feedback*(1) and
*set-phase-label*(1).

# EXAMPLES

Set a repository up, start a first item, and ask what comes next:

```
git loop-init
git commit -m "Adopt git-loop"
git switch -c feat/greet
git loop-new greet --quick --title "Greet by name"
git loop
```

# EXIT STATUS

Alone, *git loop* exits 0 wherever the item stands, or 2 if it cannot run. The
commands share these meanings, and each page has the details.

*0*
	All is well.

*1*
	The answer is no: a check fails, or the request is refused.

*2*
	The command could not run, as with bad usage or an unreadable policy.

*141*
	The reader of a pipe left before the output ended.

# SEE ALSO

*git-loop-policy*(5), *git-loop-graph*(5), *git-loop-records*(5), *git*(1),
*githooks*(5)

_tutorial.md_ takes a first item from start to end. _trust.md_ says what
git-loop can stop, and what it cannot.
