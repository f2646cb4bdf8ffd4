# shellcheck shell=sh
enter signed
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
ssh-keygen -q -t ed25519 -N '' -f "$SCRATCH/key" && git config user.signingKey "$SCRATCH/key"
{
	git loop-init --sign && git loop-select demo-1 --all
	for _ in 1 2 3 4; do git loop-review demo-1 --approve; done
} >/dev/null
pack
compare "five signed records, cached / git rev-parse HEAD" 5 "git loop-check demo-1" "git rev-parse HEAD"

enter review
seq 5000 | split -l 100 - src- && pack && git switch -qc demo-1
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1 && git add .
{
	git loop-select demo-1 --all
	git loop-review demo-1 --approve && git loop-review demo-1 --approve
} >/dev/null
sed -i '1~2s/.*/total += weigh(&);/' src-* && pack
compare "the review of 5,000 changed lines / git diff" 3 "git loop-review demo-1" "git diff main...HEAD"
