The scripts that *git loop-init* installs call this, and so can a hook manager.
commit-msg refuses new false claims and adds the Loop-Item and Loop-Phase
trailers. pre-push and pre-receive hold the pushed commits to the policy of the
remote's default branch.

merge is the merge driver for artifacts. It joins what two reviews wrote to one
file, and exits 1 to leave any other merge to git.
