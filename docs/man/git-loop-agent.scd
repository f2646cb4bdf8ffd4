A coding agent calls this; people do not need to. *git loop-init --agent* puts
the calls into the agent's settings. It reads one event as JSON from standard
input, and writes its answer as JSON to standard output. The answer "{}" lets
the agent go on as it meant to.

*stop* is called when the agent is about to end its turn. While the current
step of the work item is unfinished, the answer sends the agent back to it. The
agent may end at a gate, or when it has made no progress since the last
call.

*guard* is called before the agent runs a shell command. It denies those that
are a person's to run: a decision with *git loop-review*, *loop-select*,
*loop-skip* or *loop-force*; *loop-pr*, *loop-close*, *loop-reopen* and
*loop-init*; *loop-verify --manual* of a row that has a command; and a review
or a /loop comment through gh, tea or curl. That stops a mistake, but not an
agent that sets out to get around it.

# EXAMPLES

See the answer to an agent that tries to approve its own work:

```
git loop-agent guard <<EOF
{"tool_input": {"command": "git loop-review greet --approve"}}
EOF
```

See whether an agent could end its turn on this branch:

```
echo '{}' | git loop-agent stop
```

# EXIT STATUS

*0*
	It answered. A denial is in the JSON, and not in the status.

*1*
	The hook's name is unknown, or the event could not be read or judged. This
	is not 2, because agents take that status as an order to keep working.

*2*
	An option or the number of arguments is wrong.

# SEE ALSO

*git-loop*(1), *git-loop-init*(1), *git-loop-work*(1)

_agents.md_ says how to set a tool up.
