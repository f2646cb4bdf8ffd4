Without a verdict it shows what the next human gate is about: what needs
judgement, the specs, and at the final gate the code and the evidence for each
requirement. It leaves out what you have reviewed before. On a terminal it then
asks; otherwise it ends with the command that approves just what was shown.

An approval is bound to the specs, and lapses when what they say changes. It
also renews the lapsed gates before its own. The final approval holds the change
to the code too, and only that change can reach a protected branch.

The decision is staged. With *--remote* it is committed and pushed to the item's
branch instead, and nothing is checked out.

With *--allow-removal*, a later commit may delete or rename the item's folder.
