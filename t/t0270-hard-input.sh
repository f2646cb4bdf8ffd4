#!/bin/sh
# shellcheck disable=SC2016,SC2034 # test bodies are quoted, and run later
test_description='Text that multiplies is refused, and hostile text stays text'
. "$(dirname "$0")/lib.sh"

accept_typed_results

PLAN=$ITEM/testing-plan.md

# many <count> <text>: a line for each number, which replaces '@'.
many() { seq "$1" | sed "s#.*#$(printf '%s' "$2" | sed 's/@/\&/g')#"; }

# after <file> <pattern>: puts standard input after the lines that match, and stages the file.
after() { cat >"$HOME/lines" && edit "$1" "/$2/r $HOME/lines"; }

test_expect_success 'ranges that stand for too many ids' '
	new_repo && new_item && many 1300 "- [x] T1-T200" | after $PLAN "^- .x. T2" &&
	exits 1 git loop-check demo-1 --node test-planning &&
	grep "^$PLAN:.*ranges.*250000.*artifact-unreadable" "$OUT"
'

test_expect_success 'rows that cite too much stop only their own item' '
	new_repo && new_item && new_item other &&
	many 7 "| T1-T200 | Unit | yes | R1-R200 | |" | after $PLAN "^| T3" && git commit -qm items &&
	exits 2 git loop-check --all && has "$ERR" "$PLAN:1: its rows cite more" && has "$OUT" other: &&
	exits 0 git loop-board && has "$ERR" "limit of 250000" && has "$OUT" other
'

test_expect_success 'activities that repeat a long row too often' '
	new_repo && new_item &&
	echo "| T4 | Unit | yes | all | $(seq 9999 | tr "\n" " ") |" | after $PLAN "^| T3" &&
	many 100 "- [x] T4" | after $PLAN "^- .x. T2" &&
	exits 2 git loop-verify demo-1 --dry-run && has "$ERR" "limit of 4 MiB"
'

test_expect_success 'a trace with too many links' '
	new_repo && new_item && many 600 "@. WHEN it SHALL" | after $ITEM/requirements.md "^2\. " &&
	many 600 "- [x] @. More (R1)" >>$ITEM/tasks.md && git add . &&
	exits 2 git loop-trace demo-1 && has "$ERR" "more links than the limit"
'

test_expect_success 'an unknown id is found however late its family is defined' '
	new_repo && new_item &&
	{ many 1100 "- FR-@ It works." && echo "- SC-1 It is fast."; } >>$ITEM/requirements.md &&
	git add . && edit $ITEM/tasks.md "s/R1.2/R1.2, SC-2/" &&
	same "$(verdict ".nodes[].findings[] | select(.rule == \"id-unknown\") | .subject")" SC-2
'

test_expect_success 'an activity with very many commands is left to a person' '
	complete_item && { printf -- "- [ ] T9" && many 99 " \`make goal@\`," | tr -d "\n" && echo; } |
		after $PLAN "^- .x. T2" &&
	exits 0 git loop-verify demo-1 --dry-run && has "$OUT" T9 && lacks "$OUT" goal
'

test_expect_success 'a very long log gets only the last entry' '
	new_repo && new_item && seq 100000 >>$ITEM/execution-log.md && git add . &&
	exits 0 git loop-select demo-1 --all && approve && approve && approve &&
	has $ITEM/execution-log.md "entered complete" && lacks $ITEM/execution-log.md "entered verification"
'

test_expect_success 'very many variations of a large request are not run' '
	new_plan && edit $QA "s/\"food\"/\"$(seq 999 | tr -d "\n")\"/" &&
	many 200 "  - No token: 401 (app.py:8)" | after $QA "No token" &&
	{ git loop-qa lint >"$OUT" || :; } && has "$OUT" "too many variations"
'

test_expect_success 'redact shows control characters' '
	printf "HTTP/1.1 200 \033[2J\nA: \033[2J\n\n[\"\302\233\"]" >input &&
	exits 0 git loop-qa redact <input && has "$OUT" "A: \\x1b[2J" && has "$OUT" "[\"\\u009b\"]" &&
	lacks "$OUT" "$(printf "\033")"
'

# Each of these commands would write below the folder, which is a link to somewhere else.
while IFS='|' read -r folder command; do
	test_expect_success "$command does not write through $folder" '
		complete_item && mkdir -p docs/testing/plans && cp "$TEST_DIR/data/qa-plan.md" $QA &&
		git add . && git commit -qm Specs && echo seen >../seen &&
		git rm -qf --ignore-unmatch "$folder/policy.yaml" && rm -rf ../outside && mkdir -p "$folder" &&
		mv "$folder" ../outside && ln -s "$HOME/outside" "$folder" &&
		find ../outside -type f -exec cksum {} + >../before &&
		! eval "$command" 2>"$ERR" && has "$ERR" "symbolic link" &&
		find ../outside -type f -exec cksum {} + | test_cmp ../before -
	'
done <<\EOF
.the-loop|git loop-init
docs/specs/other|git loop-new other
docs|git loop-new other
docs/specs/demo-1|git loop-review demo-1 --approve -m Fine
docs/specs/demo-1/evidence|git loop-verify demo-1 --manual T1 --outcome pass --evidence ../seen
docs/testing|git loop-qa new topic
docs/testing/reports|git loop-qa run $QA --only FE-01
EOF

HOSTILE=$(printf 'x\033[2J\302\233\342\200\256 <img src=x> "q\\ $(touch pwned) `touch pwned` | ]]> %%0A::error::y')

# plain <command>...: it prints something, and nothing that a terminal would obey.
plain() {
	"$@" >"$OUT" 2>&1
	test $? -le 1 && test -s "$OUT" &&
		! LC_ALL=C grep -e "$(printf '\033')" -e "$(printf '\302\233')" -e "$(printf '\342\200\256')" "$OUT"
}

test_expect_success 'hostile text in a title, a path, a reason and a comment stays text' '
	new_repo && new_item && plain git loop-new other --title "$HOSTILE" &&
	plain git loop-select demo-1 --all && plain git loop-skip demo-1 evidence --reason "$HOSTILE" &&
	append $ITEM/tasks.md "- [ ] $HOSTILE" && append "$ITEM/$HOSTILE.md" "<<<<<<< a" ======= ">>>>>>> b" &&
	append $ITEM/requirements.md "## Requirements" "### Requirement 9: $HOSTILE" "[a](<$HOSTILE>)" &&
	plain git loop-review demo-1 --request-changes -m "$HOSTILE" && git commit -qm Specs &&
	git config loop.harness.echo.command echo &&
	for command in "log demo-1" "trace demo-1" "trace demo-1 --format mermaid" "work demo-1 --print" board \
		"check --all" "check demo-1 --node implementation" "check --all --format tap" \
		"check --all --format porcelain" "check --all --format github" "board --format html"; do
		eval "plain git loop-$command" || return 1
	done && lacks "$OUT" "<img" &&
	for command in "check --all --format json" "check --all --format sarif" "trace demo-1 --format json" \
		"board --format json"; do
		eval "plain git loop-$command" && jq -e . "$OUT" >/dev/null || return 1
	done &&
	plain git loop-check demo-1 --node implementation --format github && ! grep "%0A::error" "$OUT" &&
	plain git loop-check demo-1 --node implementation --format sh && sh -e "$OUT" && ! test -e pwned
'

test_done
