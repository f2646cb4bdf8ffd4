Lets approvers decide on a pull request's page, without a clone. A CI job runs
it from the default branch whenever the pull request changes.

It reads the reviews and the */loop* comments from the forge. Each decision by
an approver becomes a record, which it commits and pushes to the pull request's
branch. It then updates its own comment, which shows what is to be reviewed
next, and sets the commit status *git-loop*. Require that status in the forge's
branch rules, so that unapproved work cannot be merged.

It never checks out or runs the pull request's code. It needs *loop.forge* in
git's configuration, a token for that forge, and *logins* in the policy to say
which accounts are approvers.

# EXAMPLES

See what it would do with pull request 12 on GitHub:

```
git config loop.forge github
git loop-pr 12 --dry-run
```

Catch up on all of them, as from a timer:

```
git loop-pr --all
```

# EXIT STATUS

*0*
	The pull request was handled, whatever status it was given.

*2*
	It could not run: no forge is set, or the forge did not answer. With
	*--all*, at least one pull request could not be handled; the others were.

# SEE ALSO

*git-loop*(1), *git-loop-review*(1), *git-loop-policy*(5)

_pull-requests.md_ has the */loop* commands, the tokens and the recipes for CI.
