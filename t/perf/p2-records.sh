# shellcheck shell=sh
enter signed
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
ssh-keygen -q -t ed25519 -N '' -f "$SCRATCH/key" && git config user.signingKey "$SCRATCH/key"
{
	git loop-init --sign && accept_typed_results && git loop-select demo-1 --all
	for _ in 1 2 3 4; do git loop-review demo-1 --approve; done
} >/dev/null
pack
compare "five signed records, cached / git rev-parse HEAD" 5 "git loop-check demo-1" "git rev-parse HEAD"

enter finished
git init -q --bare ../finished.git && git remote add origin ../finished.git && git config user.signingKey "$SCRATCH/key"
{
	git loop-init --sign && pack && git push -qu origin main && git switch -qc demo-1
	mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
	git loop-select demo-1 --all && git loop-review demo-1 --approve && git loop-review demo-1 --approve && pack
	printf '%s\n' "test -n \"\$1\" || exit 2" "echo \"Hello, \$1\"" >greet.sh && pack
	git loop-verify && git loop-review demo-1 --approve && pack && git push -qu origin demo-1
} >/dev/null 2>&1
git loop | grep -q 'demo-1: complete'
compare "git loop on a signed, finished item / git status" 6 "git loop" "git status"

enter review
seq 5000 | split -l 100 - src- && accept_typed_results && pack && git switch -qc demo-1
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
{
	git loop-select demo-1 --all
	git loop-review demo-1 --approve && git loop-review demo-1 --approve
} >/dev/null
sed -i '1~2s/.*/total += weigh(&);/' src-* && pack
compare "the review of 5,000 changed lines / git diff" 3 "git loop-review demo-1" "git diff main...HEAD"

git loop-review demo-1 --approve >/dev/null && pack && git tag reviewed && git switch -q main
sed -i '50s/.*/theirs/' src-aa && sed -i '$a the end' src-* && pack && git switch -q demo-1
git rebase -q -X theirs main && sed -i '3s/weigh/count/' src-ab && pack
git loop-review demo-1 | grep -q '^+total += count'
compare "a second review, after a rebase with a conflict / git range-diff" 3 "git loop-review demo-1" \
	"git range-diff main~..reviewed main..HEAD"
