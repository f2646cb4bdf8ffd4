# shellcheck shell=sh
# history <name> <items> <final gate: kept or skipped> [<option of init>...]: a main branch on which
# each item takes 50 commits: 46 of other work, three of its own, and the merge. Its branch
# begins at $begins, or else at main.
history() {
	enter "$1" && items=$2 final=$3 && shift 3
	git config user.signingKey "$SCRATCH/history-key"
	git loop-init --no-hooks "$@" >/dev/null && accept_typed_results && pack && git tag adopted
	for n in $(seq "$items"); do
		awk -v item="$n" -v now="$(date +%s)" 'BEGIN { for (n = item * 46; n < item * 46 + 46; n++) {
			printf "commit refs/heads/main\ncommitter A <a@example.com> %d +0000\n", now
			printf "data <<END\nStep %d\nEND\n%s", n, n % 46 ? "" : "from refs/heads/main^0\n"
			printf "M 644 inline src/part-%d/file-%d.c\ndata <<END\nint line_%d;\nEND\n", n % 20, n % 400, n
		} }' | git fast-import --quiet
		test $((n % 10)) != 0 || git repack -adfq
		id=issue-$n && git switch -qf -C work "${begins:-main}"
		mkdir -p "docs/specs/$id" && cp "$PERF_DIR"/../data/item/*.md "docs/specs/$id" && git add docs
		if test "$final" = kept; then
			git loop-select "$id" --all
		else
			git loop-select "$id" --skip human-approval
		fi
		git loop-review "$id" --approve && git loop-review "$id" --approve && git commit -qm "docs($id): specs"
		mkdir -p src && echo "$n" >"src/item-$n.c" && git add src && git commit -qm "feat($id): code" --author "A <a@example.com>"
		test "$final" = skipped || git loop-review "$id" --approve
		git commit -q --allow-empty -m "docs($id): done"
		git switch -q main && git merge -q --no-ff -m "Closes #$n" work
	done >/dev/null
	git branch -qD work && git gc -q
}

ssh-keygen -q -t ed25519 -N '' -f "$SCRATCH/history-key"
history skipped-20 20 skipped
history skipped-200 200 skipped
compare "board of 10,000 commits and 200 items / of a tenth" 12 "git loop-board" \
	"git -C $SCRATCH/skipped-20 loop-board" -N --runs 5
compare "their first sync / of a tenth" 12 "git loop-sync" "git -C $SCRATCH/skipped-20 loop-sync" --runs 5 \
	--prepare "for repo in $SCRATCH/skipped-*; do
		git -C \$repo for-each-ref --format='delete %(refname)' refs/loop | git -C \$repo update-ref --stdin
	done"

history approved-20 20 kept
history approved-200 200 kept
git loop-audit >/dev/null
compare "audit of 10,000 commits and 200 items / git log --raw" 10 "git loop-audit" "git log --raw" -N --runs 3
compare "the same / of a tenth" 12 "git loop-audit" "git -C $SCRATCH/approved-20 loop-audit" -N --runs 3
memory "the same" 256 git loop-audit

begins=adopted
history old-20 20 kept
history old-200 200 kept
begins=
compare "the same, all begun at one commit / of a tenth" 12 "git loop-audit" "git -C $SCRATCH/old-20 loop-audit" -N --runs 3

# A server has not seen the signatures before, so their cache is emptied.
for items in 20 200; do
	history signed-$items $items kept --sign
	git init -q --bare "../signed-$items.git" && git remote add origin "../signed-$items.git"
	git push -q origin adopted:refs/heads/main
	echo "HEAD $(git rev-parse HEAD) refs/heads/main $(git rev-parse adopted)" >.git/pushed
	git loop-hook pre-push origin "../signed-$items.git" <.git/pushed 2>/dev/null
done
compare "push of 200 signed items / of 20" 12 "git loop-hook pre-push origin ../signed-200.git <.git/pushed" \
	"cd ../signed-20 && git loop-hook pre-push origin ../signed-20.git <.git/pushed" --runs 3 \
	--prepare "rm -rf $SCRATCH/signed-*/.git/loop/verified"
