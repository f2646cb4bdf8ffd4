Gives the item's next step to a coding agent, with an assignment that has all
that the step needs. At a human gate it starts nothing, and says who is awaited.

With *--until-gate* it starts a fresh session for each node or task, and itself
runs the tests, advances and commits in between. It never decides a gate, pushes,
or commits a file that was dirty outside the item's folder.
