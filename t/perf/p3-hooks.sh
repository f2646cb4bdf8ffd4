# shellcheck shell=sh
specs hooks
git init -q --bare "$SCRATCH/origin.git" && git remote add origin "$SCRATCH/origin.git"
mkdir docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
{
	git loop-init && accept_typed_results && git loop-select demo-1 --all
	git loop-review demo-1 --approve && git loop-review demo-1 --approve
} >/dev/null
pack && git push -q --no-verify origin main

# As git leaves things for the hook: the code staged, and its trees written.
echo code >app.c && git add app.c && git write-tree >/dev/null
echo "Change the code" >"$SCRATCH/message"
compare "commit-msg, no spec changed / git rev-parse HEAD" 1.5 \
	".git/hooks/commit-msg $SCRATCH/message" "git rev-parse HEAD"
echo "feat($ITEM): change the code" >"$SCRATCH/message"
compare "the same, naming an item whose phase it adds" 3 \
	".git/hooks/commit-msg $SCRATCH/message" "git rev-parse HEAD"
git reset -q --hard

awk 'BEGIN { for (n = 1; n <= 1000; n++) {
	file = "src/part-" n % 10 "/file-" n % 100 ".c"
	text[file] = text[file] "int line_" n ";\n"
	printf "commit refs/heads/work\ncommitter A <a@example.com> %d +0000\n", 1700000000 + n
	printf "data <<END\nfeat(demo-1): step %d\nEND\n%s", n, n == 1 ? "from refs/heads/main\n" : ""
	printf "M 644 inline %s\ndata <<END\n%sEND\n", file, text[file]
} }' | git fast-import --quiet
git switch -q work && git loop-review demo-1 --approve >/dev/null && pack
for branch in work main; do
	old=$(git rev-parse origin/main)
	test $branch = main || old=$(echo "$old" | tr 1-9a-f 0)
	echo "HEAD $(git rev-parse HEAD) refs/heads/$branch $old" >"$SCRATCH/refs"
	compare "pre-push of 1,000 commits to $branch / git log --raw" 3 \
		".git/hooks/pre-push origin $SCRATCH/origin.git <$SCRATCH/refs" \
		"git log --raw origin/main..HEAD" --shell sh
done

# pre_push <refs> <remote>: the hook, as a command for hyperfine.
pre_push() {
	echo "git loop-hook pre-push origin $SCRATCH/$2 <$SCRATCH/$1"
}

zero=$(git rev-parse HEAD | tr 1-9a-f 0)
enter import && git loop-init --no-hooks >/dev/null && pack && git init -q --bare "$SCRATCH/empty.git"
awk 'BEGIN { for (n = 1; n <= 3000; n++) {
	printf "commit refs/heads/main\nmark :%d\ncommitter A <a@example.com> %d +0000\n", n, 1700000000 + n
	printf "data <<END\nStep %d\nEND\n%s", n, n == 1 ? "from refs/heads/main^0\n" : ""
	printf "M 644 inline src/part-%d/file-%d.c\ndata <<END\nint line_%d;\nEND\n", n % 10, n % 100, n
	if (n % 15 == 0)
		printf "tag v%d\nfrom :%d\ntagger A <a@example.com> 1700000000 +0000\ndata 0\n", n, n
} }' | git fast-import --quiet
git for-each-ref --format="%(refname) %(objectname) %(refname) $zero" >"$SCRATCH/all-refs"
grep heads/main "$SCRATCH/all-refs" >"$SCRATCH/refs"
compare "import of 3,000 commits and 200 tags / main alone" 3 \
	"$(pre_push all-refs empty.git)" "$(pre_push refs empty.git)" --shell sh

# Approved changes to many files, in each of which main has since changed another line.
for count in 2000 20000; do
	enter files-$count && git init -q --bare "$SCRATCH/files-$count.git"
	git remote add origin "$SCRATCH/files-$count.git" && git loop-init --no-hooks >/dev/null && accept_typed_results
	seq -f 'src/%g' 0 99 | xargs mkdir -p
	write_files() {
		awk -v count=$count -v first="$1" -v last="$2" 'BEGIN { for (n = 0; n < count; n++) {
			file = "src/" n % 100 "/" n ".c"
			printf "%s\n\nint line_%d;\n\n%s\n", first, n, last >file
			close(file)
		} }' && git add -A && git commit -q -m "$3"
	}
	write_files old old Start && git push -q origin main && git switch -qc work
	mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1
	write_files new old "feat(demo-1): all files"
	{
		git loop-select demo-1 --all
		for _ in 1 2 3; do git loop-review demo-1 --approve; done
	} >/dev/null
	git commit -q -m Approve && git switch -q main && write_files old new Other && git push -q origin main
	git switch -q work && git merge -q --no-edit main >/dev/null && git gc -q
	echo "HEAD $(git rev-parse HEAD) refs/heads/main $(git rev-parse main)" >"$SCRATCH/refs-$count"
	sh -c "$(pre_push refs-$count files-$count.git)"
done
compare "landing of 20,000 merged files / of 2,000" 12 "$(pre_push refs-20000 files-20000.git)" \
	"cd $SCRATCH/files-2000 && $(pre_push refs-2000 files-2000.git)" --shell sh --runs 3
