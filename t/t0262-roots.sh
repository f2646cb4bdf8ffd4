#!/bin/sh
test_description='several roots, groups, and what items are called'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-layouts.sh"

WEB=apps/web/specs API=api/openspec/changes HOUSE=.kiro/specs

monorepo() {
	unadopted && spec_kit $WEB/001-old && openspec_change $API/older && kiro $HOUSE/hall/oldest &&
		adopt --strict --baseline
}

test_expect_success 'init finds each layout at any depth, but none that is ignored or lies in another' '
	new_repo && spec_kit $WEB/001-a && openspec_change $API/b && kiro $HOUSE/001-c && append $HOUSE/001-c/spec.md x &&
	spec_kit api/openspec/specs/001-living && spec_kit "my app/specs/001-d" && new_item &&
	mkdir -p vendor/specs/001-e && touch vendor/specs/001-e/spec.md && append .gitignore vendor &&
	exits 0 git -C apps loop-init && same "$(sed -n "s/.*\(name\|specDir\|graph\): //p" .the-loop/policy.yaml | xargs)" \
		"kiro $HOUSE kiro api $API openspec web $WEB spec-kit pdlc docs/specs pdlc myapp my app/specs spec-kit" &&
	same "$(all_ids)" "b 001-c 001-d demo-1 001-a"
'

test_expect_success 'one layout needs no roots; one that is not gated is named' '
	new_repo && spec_kit $WEB/001-a && exits 0 git loop-init && has .the-loop/policy.yaml "specDir: $WEB" &&
	lacks .the-loop/policy.yaml roots && kiro $HOUSE/b && exits 0 git loop-init && has "$OUT" "specs in $HOUSE are not gated" &&
	git rm -qrf .the-loop && exits 0 git loop-init --preset kiro && has "$OUT" "specs in $WEB are not gated"
'

# lands <folder to start it from> <id> <its spec folder> <writer>
lands() {
	git switch -qc "feat/$2" && exits 0 git -C "$1" loop-new "$2" && test -d "$3/$2" && git rm -qrf "$3/$2" &&
		$4 "$3/$2" && git commit -qm Specs && code "$1/$2.c" Work && git log -1 | grep "Loop-Item: $2" &&
		refused code-unapproved HEAD main && approve_all "$2" && code "$1/$2.c" Late && refused code-moved HEAD main &&
		git reset -q --hard HEAD~ && passes HEAD main && land && git switch -q main && same "$(card "$2" .group)" shipped
}

test_expect_success 'an item in each of three roots goes from new to main' '
	monorepo && lands apps/web 002-lamp $WEB spec_kit && lands api bell $API openspec_change && lands . door $HOUSE kiro
'

test_expect_success 'a preset exempts paths in its own project only' '
	code api/openspec/specs/hall/spec.md Merge && exits 1 code openspec/specs/hall/spec.md Merge && has "$ERR" item-required &&
	git reset -q --hard
'

test_expect_success 'where the folder does not say which root, new and graph ask' '
	new_repo && spec_kit $WEB/001-a && openspec_change $API/b && exits 0 git loop-init &&
	exits 2 git loop-new c && has "$ERR" "git loop-new api/c" && exits 0 git loop-new web/c && has "$OUT" "c: at" &&
	exits 2 git loop-new wbe/c && exits 1 git loop-new web/C && exits 1 git loop-new api/archive &&
	exits 2 git loop-graph && exits 0 git loop-graph --root api && has "$OUT" proposal &&
	exits 0 git -C apps/web loop-graph && has "$OUT" specify &&
	same "$(git loop-check --all --node proposal --format json | jq -r ".[].workItem")" b &&
	exits 2 git loop-check c --node proposal && exits 2 git loop-check --all --node nope
'

test_expect_success 'namesakes go by their roots, and share no record' '
	monorepo && spec_kit $WEB/lamp && same "$(all_ids)" lamp && exits 1 git loop-check web/lamp && has "$OUT" "lamp: at" &&
	exits 0 git loop-skip lamp plan --reason Small && kiro $HOUSE/lamp && same "$(all_ids)" "kiro/lamp web/lamp" &&
	exits 2 git loop-check lamp && has "$ERR" "say which: kiro/lamp, web/lamp" &&
	exits 1 git loop-check $HOUSE/lamp/design.md && has "$OUT" "kiro/lamp: at" &&
	exits 1 git commit -m Specs --trailer Loop-Item:lamp && has "$ERR" "may be any of" &&
	git commit -qm "docs(web/lamp): specs" && same "$(card web/lamp .currentNode)" spec-approval &&
	exits 0 git loop-close web/lamp --reason pr-closed && same "$(card web/lamp .group) $(card kiro/lamp .group)" "idle needs-you" &&
	cp -R $WEB/lamp/decisions $HOUSE/lamp && git add . && exits 1 git loop-check kiro/lamp && has "$OUT" "belongs to the work item"
'

test_expect_success 'a namesake that lands first does not hold up work that is under way' '
	monorepo && git switch -qc lamp && spec_kit $WEB/lamp && git commit -qm Specs && code web.c Work && approve_all lamp &&
	git switch -q main && kiro $HOUSE/lamp && git commit -qm Namesake && git push -q &&
	git switch -q lamp && passes lamp lamp && git merge -q --no-edit main && passes lamp main &&
	git commit -q --no-verify --allow-empty -m Later --trailer Loop-Item:lamp && land &&
	code web.c Unclear --no-verify --trailer Loop-Item:lamp && refused "may be any of" lamp main
'

test_expect_success 'a review at the remote finds the item by either name' '
	monorepo && git switch -qc feat/lamp && spec_kit $WEB/lamp && git commit -qm Specs && git push -q origin HEAD &&
	git switch -q main && exits 0 git loop-review lamp --remote --approve && exits 0 git loop-review web/lamp --remote --approve &&
	exits 0 git loop-check lamp --rev origin/feat/lamp --node plan-approval
'

test_expect_success 'records stay valid when specDir becomes a root, and when its folder moves' '
	accept_typed_results && finished && land && git switch -q main && git branch older &&
	policy "roots: [{name: core, specDir: docs/specs}, {name: web, specDir: $WEB, graph: spec-kit}]" &&
	exits 0 git loop-check core/demo-1 && git commit -qm Roots && git push -q &&
	same "$(git loop-board --format json | jq -r ".[] | .workItem + .group")" demo-1shipped &&
	exits 0 git loop-review demo-1 --approve --gate design-approval -m Again &&
	git mv docs/specs docs/items && edit .the-loop/policy.yaml s,docs/specs,docs/items, && exits 0 git loop-check demo-1
'

test_expect_success 'a push cannot make a root of its code' '
	monorepo && edit .the-loop/policy.yaml "s,^roots:,&\n  - {name: src\, specDir: src}," &&
	code src/x/main.c Hidden --no-verify && refused item-required HEAD main
'

test_expect_success 'a lane holds an item to nodes that its graph lacks' '
	monorepo && edit .the-loop/policy.yaml "s/^lanes:/&\n  - {name: auth, paths: [auth], item: required, require: [design-approval]}/" &&
	git commit -qm Lane && git push -q && git switch -qc lamp && spec_kit $WEB/lamp && code auth/a.c Work && approve_all lamp &&
	refused "its graph has no such step" lamp main
'

while IFS='|' read -r lines message; do
	test_expect_success "$lines is an error" '
		new_repo && policy "version: 1" "$(printf "$lines")" && exits 2 git loop-check --all &&
		has "$ERR" "policy.yaml:2: " && has "$ERR" "$message"
	'
done <<-\EOF
	roots: []|is empty
	roots: [specs]|needs a 'name'
	roots: [{name: a, dir: x}]|unknown key
	roots: [{name: a/b}]|cannot name a root
	roots: [{name: a, graph: kiro}, {name: a}]|already
	roots: [{name: a, specDir: x}, {name: b, specDir: x/y}]|overlap
	roots: [{name: a, graph: kyro}]|not a shipped one
	roots: [{name: a}]\nspecDir: x|instead of
	require: [nope]\nroots: [{name: a}, {name: b, graph: kiro}]|unknown step
EOF

test_expect_success 'groups hold items, and an item holds none' '
	new_repo && kiro $HOUSE/hall/lamp && kiro $HOUSE/a/b/bell && kiro $HOUSE/door && kiro $HOUSE/door/drafts &&
	append $HOUSE/hall/notes.md Notes && git mv $HOUSE/door/requirements.md $HOUSE/door/bugfix.md && exits 0 git loop-init &&
	same "$(all_ids)" "bell door lamp" && exits 2 git loop-check door/drafts/nope && exits 2 git loop-check hall &&
	exits 1 git loop-new hall && exits 1 git loop-new door/knob && exits 0 git loop-new yard/lamp &&
	exits 0 git loop-new lamp && same "$(all_ids)" "bell door hall/lamp lamp yard/lamp"
'

test_expect_success 'a grouped item lands, and its records are kept' '
	unadopted && kiro $HOUSE/hall/old && adopt --strict --baseline && git switch -qc lamp && kiro $HOUSE/hall/lamp &&
	code app.txt Work && approve_all lamp && land && git rm -q $HOUSE/hall/lamp/decisions/0001* && git commit -qm Tidy &&
	refused record-changed lamp main
'

test_expect_success 'a file in its group does not hide it' '
	git reset -q --hard origin/main && append $HOUSE/hall/design.md Notes && git commit -qm Notes && land &&
	same "$(all_ids)" "hall lamp" && git rm -qr $HOUSE/hall/lamp && git commit -qm Tidy && refused spec-unapproved lamp main
'

ARCHIVED=$API/archive/2026-01-31-bell

test_expect_success 'the archive takes only what is finished, legacy or given up' '
	monorepo && openspec_change $API/bell && git commit -qm Specs && git push -q && mkdir $API/archive &&
	git mv $API/older $API/archive && git commit -qm Legacy && passes main main &&
	git mv $API/bell $ARCHIVED && git commit -qm Archive && refused "archives this item" main main &&
	exits 2 git loop-check bell && has "$ERR" "it is archived" && git reset -q --hard HEAD~ &&
	exits 0 git loop-review bell --allow-removal -m "Given up" && git mv $API/bell $ARCHIVED && git commit -qm Archive && passes main main
'

test_expect_success 'and keeps the records and the text of what it has' '
	monorepo && openspec_change $API/bell && approve_all bell && git push -q && mkdir $API/archive &&
	git mv $API/bell $ARCHIVED && git commit -qm Archive && git push -q &&
	for case in "record-changed git rm -q $ARCHIVED/decisions/0001*" "spec-unapproved git rm -qr $ARCHIVED" \
		"spec-unapproved edit $ARCHIVED/proposal.md s/lamp/torch/" \
		"record-changed git mv $ARCHIVED $API/bell && git rm -qf $API/bell/decisions/0001*"; do
		eval "${case#* }" && git commit -qm Edit && refused "${case%% *}" main main && git reset -q --hard HEAD~ || return 1
	done && openspec_change $API/bell && git commit -qm Namesake && passes main main
'

test_expect_success 'a root moves in two pushes' '
	monorepo && git switch -qc lamp && spec_kit $WEB/lamp && code web.c Work && approve_all lamp && land &&
	edit .the-loop/policy.yaml "s,$WEB,site/specs,; \$a exempt: [$WEB]" && git commit -qm Policy && land &&
	mkdir site && git mv $WEB site && git commit -qm Move && land && exits 0 git loop-check lamp
'

test_expect_success 'the printed command keeps to its branch, where another has a namesake' '
	monorepo && for root in $WEB:spec_kit $HOUSE:kiro; do
		git switch -qc "${root#*:}/lamp" main && "${root#*:}" "${root%:*}/lamp" && git commit -qm Specs && git push -q origin HEAD || return 1
	done && git switch -q main && exits 0 git loop-review web/lamp --remote &&
	eval "$(grep -o "git loop-review lamp --approve[^#]*" "$OUT")" && exits 2 git loop-new wbe/lamp
'

test_expect_success 'a folder of notes is no item, but records keep one an item' '
	new_repo && spec_kit specs/001-a && append specs/tmp/notes.md Notes && exits 0 git loop-init && same "$(all_ids)" 001-a &&
	exits 2 git loop-check tmp && has "$ERR" "only once it has one of spec.md" &&
	exits 0 git loop-review 001-a --approve && git rm -qf specs/001-a/*.md && same "$(all_ids)" 001-a
'

test_expect_success 'a branch names a numbered item by its number, if only one has it' '
	new_repo && spec_kit specs/004-lamp && spec_kit specs/040-bell && exits 0 git loop-init && git switch -qc me/004-fix &&
	exits 1 git loop-check && has "$OUT" "004-lamp: at" && git switch -qc 04-fix && exits 2 git loop-check &&
	git switch -qc 004-fix && spec_kit specs/004-other && exits 2 git loop-check
'

test_done
