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

enter rows
mkdir -p docs/specs/demo-1 && cp "$PERF_DIR"/../data/item/*.md docs/specs/demo-1
awk '{ print } /^- \[.\] T2/ { for (n = 1; n <= 1000; n++) print "- [ ] A" n ": `test " n " -gt 0`" }' \
	"$PERF_DIR/../data/item/testing-plan.md" >docs/specs/demo-1/testing-plan.md
printf '%s\n' "test -n \"\$1\" || exit 2" "echo \"Hello, \$1\"" >greet.sh && git add . && {
	git loop-select demo-1 --all
	git loop-review demo-1 --approve && git loop-review demo-1 --approve && pack && git loop-verify demo-1
} >/dev/null
memory "approving an item of 1,000 rows" 64 git loop-review demo-1 --approve

# shipped <name> <count>: that many copies of one finished item, each with a file of its own.
shipped() {
	enter "$1" && git commit -q --allow-empty -m Start && git switch -qc work
	mkdir -p docs/specs/item-0 && cp "$PERF_DIR"/../data/item/*.md docs/specs/item-0 && cp ../rows/greet.sh . && git add . && {
		git loop-select item-0 --all && git loop-review item-0 --approve && git loop-review item-0 --approve && pack
		git loop-verify item-0 && git loop-review item-0 --approve
	} >/dev/null
	python3 "$PERF_DIR/copy-item.py" docs/specs/item-0 "$2" && pack && git switch -qC main
}

shipped shipped-100 100
shipped shipped-1000 1000
compare "the living spec of 1,000 items / --all" 1.5 "git loop-spec" "git loop-check --all"
compare "the same / of 100 items" 12 "git loop-spec" "git -C ../shipped-100 loop-spec"
git switch -qc next && git loop-new next >/dev/null && echo : >>src/item-500.sh && pack
compare "what a change touches among them / --all" 0.5 "git loop-verify next --dry-run" "git loop-check --all"
