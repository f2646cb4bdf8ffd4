Exchanges refs/loop/items/ with a remote; where two clones disagree, the later
event wins. It ends issue-7 when the default branch has a commit that says
"Closes #7". With loop.forge set it asks the forge about tickets, and an
outage there is only a warning.
