For each requirement it shows the tasks that cite it, the rows of the testing
plan that prove it, and their results, evidence and tests. Gaps and stale rows
are marked, and do not change the exit status.
