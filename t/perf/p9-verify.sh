# shellcheck shell=sh
enter verify
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1
awk '{ print } /^- \[.\] T2/ { for (n = 1; n <= 400; n++) print "- [ ] A" n ": `test " n " -gt 0`" }' \
	"$PERF_DIR/../data/item/testing-plan.md" >docs/specs/demo-1/testing-plan.md
git add . && {
	git loop-select demo-1 --all
	git loop-review demo-1 --approve && git loop-review demo-1 --approve
} >/dev/null
pack
memory "loop-verify of 400 activities" 64 git loop-verify demo-1
