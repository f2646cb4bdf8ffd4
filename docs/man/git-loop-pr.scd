Runs in CI, from the default branch. It records each approver's review and
*/loop* comment as a decision on the pull request's branch, keeps one comment up
to date with the review that is due, and sets the status *git-loop* by the push
gate. It never checks out or runs the pull request's code.

It needs *loop.forge* in git's configuration, and *logins* in the policy.
