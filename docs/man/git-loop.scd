A work item is a folder of Markdown artifacts: requirements, design, testing
plan, tasks, then verification and reviews. A graph says which phases it walks
and what gates each. git-loop judges items from the index and from commits,
keeps human decisions as records bound to content, and has git's hooks refuse
what is not true.

Alone, *git loop* says where this branch stands and what waits on you.

Start with *git loop-init*. Each command says what to type next. Unless its
page says more, it exits 0 if all is well, 1 for a refusal or a failing gate,
and 2 if it could not run.
