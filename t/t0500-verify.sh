#!/bin/sh
test_description='running and recording a testing plan'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-verify.sh"

need script

gone() {
	! kill -0 "$(cat "$1")" 2>/dev/null || grep -q ') Z ' "/proc/$(cat "$1")/stat"
}

test_expect_success 'an unapproved plan is shown, and not run' '
	planned None. "\`touch ../marks\`" "\`echo a \\| cat\`" && exits 1 git loop-verify demo-1 &&
	has "$ERR" "git loop-review" && exits 0 git loop-verify demo-1 --dry-run &&
	printf "T1: touch ../marks\nT2: echo a | cat\n" | diff - "$OUT" && test ! -e ../marks
'

test_expect_success 'nor is a command edited after approval, or uncommitted code' '
	approve && approve && edit $PLAN "s/echo a/echo b/" && exits 1 git loop-verify demo-1 &&
	has "$ERR" lapsed && approve && echo more >>app && exits 1 git loop-verify demo-1 &&
	has "$ERR" uncommitted && git checkout -q app && test ! -e ../marks
'

test_expect_success 'a pass ticks and records, and the approval stands' '
	exits 1 git loop-check demo-1 && has "$OUT" "git loop-verify demo-1" &&
	exits 0 git loop-verify demo-1 && ticks xx && node_is verification pass &&
	node_is design-approval pass && has $PLAN "| T2 | \`echo b \\| cat\` | pass (an exit status only) | [output]" &&
	lacks $PLAN "Not yet" && has $EVIDENCE "## T2" && git diff --quiet
'

test_expect_success 'a rerun replaces its own rows, and keeps those of people' '
	append $PLAN "| T1 | by me | failed once | none |" && exits 0 git loop-verify demo-1 --only t1 &&
	same "$(grep -c "^| T1 | .* | .* | .* |\$" $PLAN) $(grep -c "^## T1" $EVIDENCE)" "3 1" &&
	has $PLAN "by me" && node_is verification pass && exits 2 git loop-verify demo-1 --only T9
'

test_expect_success 'code that the last run did not see is refused at the push' '
	git commit -qm Verified && git switch -qc demo-1 && code app "feat(demo-1): late" && approve &&
	git commit -qm Approve && exits 1 git loop-check --range main..demo-1 --into main && has "$OUT" run-stale
'

test_expect_success 'the results supply no command' '
	append $PLAN "" "### Verification activities" "- [ ] T9: \`touch ../smuggled\`" &&
	exits 0 git loop-verify demo-1 && test ! -e ../smuggled
'

test_expect_success 'a failure unticks; a time-out ends the whole group' '
	approved "- **Tear-down:** \`touch ../marks\`" "\`sleep 60 & echo \$! >../pid; wait\`" "\`echo why; exit 3\`" &&
	exits 1 git loop-verify demo-1 --timeout 1 && ticks "  " && gone ../pid && test -e ../marks &&
	has $PLAN "fail (timed out" && has $PLAN "fail (exit status 3)" && has "$OUT" why &&
	node_is verification block result-failed tasks-open
'

test_expect_success 'an interrupt ends the group, tears down and leaves the files whole' '
	approved "Tear-down: \`touch ../marks\`" "\`sleep 60 & echo \$! >../pid; kill -INT \$PPID; wait\`" "\`true\`" &&
	exits 130 git-loop verify demo-1 && gone ../pid && test -e ../marks && ticks " x" && git diff --quiet
'

test_expect_success 'failed bring-up is recorded, and nothing is ticked' '
	approved "- **Bring-up:** \`test -e ../up\` · **Tear-down:** \`echo down >>../marks\`" "\`true\`" "\`true\`" &&
	exits 1 git loop-verify demo-1 && ticks " x" && has $PLAN "| Bring-up |" && has ../marks down &&
	touch ../up && exits 0 git loop-verify demo-1 && lacks $PLAN "| Bring-up |" && node_is verification pass
'

test_expect_success 'what bring-up leaves running lasts until the end' '
	approved "Bring-up: \`sleep 60 & echo \$! >../pid\`" "\`kill -0 \$(cat ../pid)\`" "\`true\`" &&
	exits 0 git loop-verify demo-1 && gone ../pid
'

test_expect_success 'credentials are masked, also when they come in pieces or are cut' '
	cat >../leak <<-\EOF &&
	printf ghp_aB3dE5gH7jK9mN1pQ; sleep 0.1; echo 2sT4vW6yZ8xC0rF5uL7
	printf hunter; sleep 0.1; echo 2000 "$PLAIN" https://me:sesame@example.com Bearer opaque99
	for n in $(seq 9000); do echo "$MY_TOKEN"; done; exit 1
	EOF
	approved "- **Credentials:** \`PLAIN\`" "\`sh ../leak\`" "\`true\`" &&
	exits 1 env MY_TOKEN=hunter2000 PLAIN=swordfish git loop-verify demo-1 &&
	! grep -E "ghp_|uL7|hun|ter2|2000\$|^0+\$|swordfish|sesame|opaque" $EVIDENCE "$OUT" && has $EVIDENCE "output cut"
'

test_expect_success 'a gigabyte of output, and binary output' '
	approved None. "\`sh -c ${SQ}yes \\| head -c 1000000000$SQ\`" "\`head -c 99 /dev/zero\`" &&
	if test -x /usr/bin/time; then
		exits 0 /usr/bin/time -f %M -o ../peak git loop-verify demo-1 && test "$(cat ../peak)" -lt 65536
	else exits 0 git loop-verify demo-1; fi &&
	has $EVIDENCE "output cut" && has $EVIDENCE "binary output" && test "$(wc -c <$EVIDENCE)" -lt 30000
'

test_expect_success '--no-write changes nothing, and speaks TAP' '
	approved None. "\`true\`" "\`false\`" && tree=$(git write-tree) &&
	exits 1 git loop-verify demo-1 --no-write --format tap && same "$(git write-tree)" "$tree" &&
	same "$(grep -v "^#" "$OUT" | cut -d" " -f1-2 | xargs)" "TAP version ok 1 not ok 1..2"
'

test_expect_success SCRIPT 'progress shows on a terminal' '
	approved None. "\`sleep 0.3\`" "\`true\`" &&
	exits 0 env TERM=xterm script -qec "git loop-verify demo-1" /dev/null </dev/null && has "$OUT" "T1  0 s"
'

test_expect_success 'file names and prose stay open until they are recorded by hand' '
	approved None. "\`tests/test_a.py\`, \`look at the page\`" "\`true\`" && exits 0 git loop-verify demo-1 &&
	ticks " x" && has "$OUT" "--manual T1" && echo seen >../note.txt &&
	exits 2 git loop-verify demo-1 --manual T1 --outcome pass &&
	exits 2 git loop-verify demo-1 --manual T1 --outcome pass --evidence ../absent &&
	exits 0 git loop-verify demo-1 --manual T1 --outcome pass --evidence ../note.txt &&
	node_is verification pass && git show :$ITEM/evidence/note.txt | grep seen &&
	echo worse >$ITEM/evidence/own.txt &&
	exits 1 git loop-verify demo-1 --manual T1 --outcome fail --evidence $ITEM/evidence/own.txt &&
	ticks " x" && git diff --quiet && same "$(git ls-files -o)" ""
'

while IFS='~' read -r cell runs; do
	test_expect_success "what runs for: $cell" '
		planned None. "$cell" - && exits 0 git loop-verify demo-1 --dry-run &&
		same "$(sed -n "s/^T1: //p" "$OUT" | grep -v "^(no command" | tr "\n" ";")" "$runs"
	'
done <<'EOF'
`make test` (`tests/a.py`)~make test;
`make lint`, then `CI=1 npm test`~make lint;CI=1 npm test;
`bun run test` in `ui/`~cd ui/ && bun run test;
`./run.sh` + `own-tool check`~./run.sh;own-tool check;
a browser against `npm run preview`~
`pytest -k <name>`~
`ruff`, `pyright`~
`GET /health`, `README.md`, `mode: fast`~
`cd ui`, then `npm ci` and `npm test`~cd ui && npm ci;cd ui && npm test;
In `ui/`: `npm test`~cd ui/ && npm test;
`go test` (in the `docs` folder)~cd docs && go test;
`make a` or `make b`; do not run `make deploy`~make a;
`make a` and also `Rscript b.R`~make a;Rscript b.R;
`make a` and `scripts/absent.py`~
`make a`, then check the page by eye~
check that `enabled` is `true`~
check that `git push` is refused~
`pytest tests/<Name>.py`~
`make a`: a bad token is refused~make a;
`make a`, `cd ui && make b && cd ..`, `make c`~make a;cd ui && make b && cd ..;make c;
Run `make a`. Do not execute `make wipe` here.~make a;
`make a`, but under no circumstances `make wipe`~make a;
`make a` (formerly `make wipe`), `make other`~make a;
Forbidden: `make wipe`~
`make a` · `make b`<br>`make c`~make a;make b;make c;
`python3.12 -m x`, `absent-tool`~python3.12 -m x;absent-tool;
`lint "<file>"`~
`grep -q '<title>' page`~grep -q '<title>' page;
`make a` + a look at the page~
`npm run dev`, driven in a browser~
`make a` — all of it, twice~make a;
`make a` (unit) and `make b` (errors)~make a;make b;
`make a` for the units, `make b` for the rest~
EOF

test_expect_success 'steps and blocks below an activity all run, and each can fail it' '
	activities "- [ ] Two blocks" "  ~~~" "  $ true" "  output" "  ~~~" "  ~~~sh" "  false" "  ~~~" \
		"- [ ] Two lines" "  ~~~sh" "  false && true" "  true" "  ~~~" \
		"- [ ] The shell" "  ~~~bash" "  true" "  [[ -d docs ]]" "  ~~~" \
		"- [ ] The steps" "  - \`cd docs\`" "  - Run \`test -d specs\`" "- [ ] Tests (T1)" &&
	exits 1 git loop-verify demo-1 && ticks "  xxx" && has "$OUT" "pass  T1: true" &&
	edit $PLAN "s/test -d specs/test -d other/" && approve && exits 1 git loop-check demo-1 --format json &&
	has "$OUT" "The steps is ticked, and has changed"
'

test_expect_success 'a script stops at its first failing line, however that is written' '
	for shell in sh bash; do
		activities "- [ ] A" "  ~~~$shell" "  false && echo ok  # tests" "  touch ../marks" "  ~~~" \
			"- [ ] B" "  ~~~$shell" "  ! true" "  touch ../marks" "  ~~~" \
			"- [ ] C" "  ~~~$shell" "  test -f absent && echo \"a;" "  b\"" "  touch ../marks" "  ~~~" \
			"- [ ] D" "  ~~~$shell" "  for n in 1 2; do" "    test \$n = 2" "  done" "  ~~~" \
			"- [ ] E" "  ~~~$shell" "  x=1 # set" "  cat >../doc <<END" "  a && b" "  END" "  if false" "  then :" \
			"  fi" "  test \\" "    \$x = 1 &&" "    true" "  ~~~" &&
		exits 1 git loop-verify demo-1 && test ! -e ../marks && same "$(cat ../doc)" "a && b" &&
		same "$(grep "^- .x" $PLAN)" "- [x] E" || return 1
	done
'

test_expect_success '--dry-run says why a span does not run' '
	activities "- [ ] T4: Run \`make a\`. Never \`make wipe\`." "- [ ] T5: \`notes.md\`" "- [ ] T6: \`make <x>\`" \
		"- [ ] T7: \`make a\`; \`make b\`" "- [ ] T8" "  ~~~text" "  make c" "  ~~~" &&
	exits 0 git loop-verify demo-1 --dry-run && lacks "$OUT" wipe &&
	has "$ERR" "T4: not run: \`make wipe\` neither opens" && has "$ERR" "\`notes.md\` does not start with a program" &&
	has "$ERR" "has a placeholder" && has "$ERR" "\`make b\` is not run; if it should be" && has "$ERR" "not marked sh"
'

test_expect_success 'many long outputs share the room in the evidence' '
	yes "" | head -n 30000 >"$HOME/blank" &&
	activities "$(seq -f "- [ ] Part %g: \`cat ../blank; echo last\`" 12)" &&
	exits 0 git loop-verify demo-1 && same "$(grep -c "^last" $EVIDENCE)" 12 && has $EVIDENCE "only its end"
'

test_expect_success 'what is struck out or left to a person is not ticked' '
	ENVIRONMENT="Bring-up: \`make seed DB=<name>\`" &&
	activities "- [ ] ~~T1~~ dropped" "- [ ] T2, plus a review of the diff" "- [ ] T1a: \`make old\` should fail" &&
	exits 1 git loop-verify demo-1 && lacks $PLAN "[x]" && has "$ERR" "bring-up cannot be run"
'

test_expect_success 'evidence in another encoding is masked too' '
	approved "- **Secrets:** \`PLAIN\`" - - && printf "caf\351 swordfish\n" >../note.txt &&
	exits 0 env PLAIN=swordfish git loop-verify demo-1 --manual T1 --outcome pass --evidence ../note.txt &&
	! grep -a swordfish $ITEM/evidence/note.txt
'

test_expect_success 'the test command: check never runs it, and advance does' '
	new_repo && new_item && exits 0 verify-tests $ITEM --format json && has "$OUT" skip &&
	policy "testCommand: echo ran >>../runs && test -e ../green" && exits 0 git loop-select demo-1 --all &&
	approve && approve && node_is implementation block tests-not-run && test ! -e ../runs &&
	exits 1 git loop-advance demo-1 && tree=$(git write-tree) && exits 1 git loop-advance demo-1 &&
	same "$(git write-tree)" "$tree" && exits 1 verify-tests $ITEM && has "$OUT" failed &&
	touch ../green && exits 0 git loop-advance demo-1 && at verification &&
	same "$(wc -l <../runs)" 3 && exits 0 verify-tests $ITEM/tasks.md &&
	policy "testCommand: make other" && node_is implementation block tests-not-run
'

test_expect_success 'when only work by hand is left, that is the next step' '
	approved None. "\`true\`" "by hand" && edit $PLAN "s/^- .x. T2/- [ ] T2/" && exits 0 git loop-verify demo-1 &&
	has "$OUT" "next: do T2 by hand" && has "$OUT" "git loop-verify demo-1 --manual T2 "
'

test_expect_success 'a plan without activities or commands says where they go, and the approver is told' '
	planned None. "by hand" "by hand" && edit $PLAN "/^- \[/d" && approve && has "$OUT" activity-missing &&
	approve && has "$OUT" "no activities; list them as" && has "$OUT" "Verification activities" &&
	exits 1 git loop-verify demo-1 && has "$ERR" testCommand
'

test_expect_success 'untracked code is named, with the ways out, and nothing is run or recorded' '
	approved None. "\`touch ../marks\`" "\`true\`" && git commit -qm Specs &&
	touch one.sh "two words.sh" &&
	exits 1 git loop-verify demo-1 &&
	grep "does not track.*one.sh.*two words.sh" "$ERR" &&
	test ! -e ../marks && git diff --quiet HEAD &&
	eval "$(sed -n "s/^hint: \(printf.*\)/\1/p" "$ERR")" &&
	exits 0 git loop-verify demo-1
'

test_expect_success 'a run that records nothing only warns about untracked code' '
	touch three.sh && exits 0 git loop-verify demo-1 --no-write && has "$ERR" three.sh
'

for flag in assume-unchanged skip-worktree; do
	test_expect_success "an edit behind --$flag is no committed code" '
		approved None. "\`true\`" "\`true\`" && git update-index --$flag app &&
		exits 0 git loop-verify demo-1 --only T1 &&
		echo more >>app &&
		exits 1 git loop-verify demo-1 && has "$ERR" "overlook the edits to ${SQ}app"
	'
done

test_expect_success 'the final approver hears of a failed run, an old one, and unstaged code' '
	approved None. "\`true\`" "\`false\`" && exits 1 git loop-verify demo-1 && policy "strict: false" &&
	edit $PLAN "s/^- . . T2/- [x] T2/; s/^| T2 | .false/| T2 (red) | \`false/" &&
	approve && has "$OUT" "its last run failed" && test_must_be_empty "$ERR" &&
	git commit -qm Specs && code app "fix(demo-1): more" && echo more >>app &&
	approve && has "$ERR" "changed since its last run" && grep "unstaged edits to .app" "$ERR" &&
	git commit -qm Approve && git init -q --bare ../empty.git && git remote add origin ../empty.git &&
	exits 0 git loop-init && exits 0 git push origin main && has "$ERR" "its last run failed"
'

test_expect_success 'the runs are recorded although the reader has left' '
	approved None. "\`true\`" "\`sleep 0.2\`" && git loop-verify demo-1 | head -n 1 && node_is verification pass
'

test_expect_success 'a row with a command is run, although no activity names it' '
	planned None. "\`true\`" "\`false\`" && edit $PLAN "/^- \[x\] T2/d" && approve && approve &&
	exits 1 git loop-verify demo-1 && has "$OUT" "FAIL  T2" &&
	exits 1 git loop-check demo-1 --node verification
'

test_expect_success 'a command that a row repeats runs each time' '
	approved None. "\`test ! -e ../marks\`, \`touch ../marks\`, \`test ! -e ../marks\`" "\`true\`" &&
	exits 1 git loop-verify demo-1 --only T1
'

test_expect_success 'a test that makes a repository of its own does not find ours' '
	echo "cd \"\$(mktemp -d \"\$HOME/own.XXXXXX\")\" && git init -q && git commit -q --allow-empty -m Fixture" >"$HOME/suite" &&
	approved None. "\`sh ../suite\`" "\`true\`" && before=$(git rev-parse HEAD) &&
	exits 0 env GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD" git loop-verify demo-1 &&
	same "$(git rev-parse HEAD)" "$before"
'

test_expect_success 'a value with a sensitive name is masked wherever the pair stands' '
	cat >"$HOME/suite" <<-\EOF &&
		echo "connecting with $DB_PASS and $GH_PAT"
		echo SMTP_PASS=hidden-3
		echo "db_password = hidden-4"
		echo "api_key: hidden-5"
		echo "{\"clientSecret\": \"hidden-6\", \"user\": \"shown-1\"}"
		echo "X-Auth-Token: hidden-7"
		printf '"'"'"passwords": [\n  "a]",\n  "hidden-8"\n],\n'"'"'
		echo "PASS: shown-2"
	EOF
	approved None. "\`sh ../suite\`" "\`true\`" &&
	exits 0 env DB_PASS=hidden-1 GH_PAT=hidden-2 git loop-verify demo-1 &&
	! grep -r hidden- $ITEM && has $EVIDENCE shown-1 && has $EVIDENCE shown-2
'

test_done
