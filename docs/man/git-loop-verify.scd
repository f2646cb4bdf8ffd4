Runs the commands of the plan's verification activities, between its bring-up
and its tear-down. A pass ticks the box and a failure unticks it; each gets a
row of results, redacted output under evidence/ and a run record.

A failure in a JUnit or TAP report fails the activity, whatever its exit status.
A pass lapses when the code changes, or a requirement that its row cites, and
*--stale* reruns only those. *--red* runs the activities in a temporary worktree
without the item's code, where each must fail.

Only an approved plan is run, and only on committed code. It exits 1 if
anything fails, or nothing could be run.
