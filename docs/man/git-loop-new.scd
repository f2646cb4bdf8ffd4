An author runs this at the start of a change. It makes the work item's folder,
by default _docs/specs/<id>/_, puts the first documents there from their
templates, and stages them. It makes no branch and no commit.

With *--quick* the item is one file, _change.md_, and needs one decision. Otherwise
*--all*, *--skip* and *--opt-in* propose its phases, which the first approval
chooses. Without any of these, the next step is an approver's: *git loop-select*.

An id has at most 100 letters, digits, dots, dashes and underscores. Put it in
the name of your branch, and most commands will find the item without it. The id
_issue-7_ also ties an item to ticket 7 on the forge.

A policy may have several _roots_, or folders of items. The item then goes to
the root of the project that you are in. Write <root>/<id> to name another.

# EXAMPLES

Start a feature on a branch of its own:

```
git switch -c feat/greet
git loop-new greet --skip review-chain --title "Greet by name"
```

Start the fix for a ticket, and say what is wanted:

```
git loop-new issue-7 --quick --description "No name crashes it."
```

# EXIT STATUS

*0*
	The item is staged.

*1*
	It refused, and wrote nothing: the item or one of its files exists, or a
	template is missing.

*2*
	It could not run: bad usage, or an invalid id.

# SEE ALSO

*git-loop*(1), *git-loop-select*(1), *git-loop-work*(1), *git-loop-graph*(5)
