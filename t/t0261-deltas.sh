#!/bin/sh
test_description='the openspec preset judges deltas as the OpenSpec program does'
. "$(dirname "$0")/lib.sh"

need openspec
export OPENSPEC_TELEMETRY=0 DO_NOT_TRACK=1 OPENSPEC_NO_UPDATE_CHECK=1
CHANGES=openspec/changes

# entry <name> [<scenario>...]
entry() {
	printf '### Requirement: %s\nThe hall SHALL be lit.\n\n' "$1" && shift
	test $# -gt 0 || set -- Dusk
	printf '#### Scenario: %s\n- **WHEN** it is dark\n- **THEN** the lamp is on\n\n' "$@"
}

# section <kind> <name> [<scenario>...]
section() {
	printf '## %s Requirements\n\n' "$1" && shift && entry "$@"
}

renamed() {
	printf '## RENAMED Requirements\n\n- FROM: `### Requirement: %s`\n- TO: `### Requirement: %s`\n\n' "$@"
}

# Each case is a change of its own: a name, the worst finding, and an edit in its folder.
cat >"$HOME/cases" <<-\EOF
	untouched~none~:
	crlf~none~sed -i 's/$/\r/' $d
	any-case~none~sed -i 's/ADDED Req/added req/; s/# Requirement:/# requirement:/' $d
	tight-heading~none~sed -i 's/### Req/###Req/' $d
	any-scenario~none~sed -i 's/Scenario: Dusk/At dusk/' $d
	must~none~sed -i 's/SHALL/MUST/' $d
	second-line~none~sed -i 's/^The hall/**Priority**: high\n\nAt night\nthe hall/' $d
	nested~none~mkdir specs/house && mv specs/hall specs/house
	notes-beside~none~echo '# Notes' >specs/hall/notes.md
	fenced-example~none~{ echo '```' && section ADDED Light && echo '```'; } >>$d
	removed~none~printf '## REMOVED Requirements\n\n### Requirement: Old\n' >$d
	removed-by-list~none~printf '## REMOVED Requirements\n\n- `### Requirement: Old`\n' >$d
	renamed~none~renamed Old New >$d
	modified~none~section MODIFIED Old One Two Three >$d
	modified-unknown~warning~section MODIFIED Other >$d
	modified-elsewhere~warning~mv specs/hall specs/hlal && section MODIFIED Old >specs/hlal/spec.md
	waived~none~rm -r specs && printf 'schema: spec-driven\nskip_specs: true\n' >.openspec.yaml
	no-shall~warning~sed -i 's/SHALL/shall/' $d
	shall-in-metadata~warning~sed -i 's/^The hall.*/**Note**: it MUST be\nIt is lit./' $d
	unknown-kind-too~warning~section CHANGED Other >>$d
	unknown-kind~error~sed -i 's/ADDED/CHANGED/' $d
	at-the-top~error~mv $d specs/spec.md
	also-at-the-top~error~cp $d specs/spec.md
	misnamed~error~mv $d specs/hall.md
	also-misnamed~error~cp $d specs/hall/more.md
	fenced~error~{ echo '```' && section ADDED Light && echo '```'; } >$d
	numbered~error~sed -i 's/Requirement: /FR-001: /' $d
	section-too-deep~error~sed -i 's/^## ADDED/### ADDED/' $d
	entry-too-deep~error~sed -i 's/^###/####/' $d
	scenario-too-high~error~sed -i 's/^####/###/' $d
	scenario-too-deep~error~sed -i 's/^####/#####/' $d
	scenario-in-bold~error~sed -i 's/^#### \(.*\)/**\1**/' $d
	scenario-empty~error~sed -i '/^- /d' $d
	scenario-fenced~error~sed -i 's/^####/```\n&/; $a ```' $d
	no-text~error~sed -i '/^The hall/d' $d
	twice~error~entry Light >>$d
	twice-in-two-sections~error~section ADDED 'Light ###' >>$d
	added-and-removed~error~section REMOVED Light >>$d
	added-and-modified~error~section MODIFIED Light >>$d
	modified-and-removed~error~{ section MODIFIED Other && section REMOVED Other; } >$d
	renamed-to-added~error~renamed Old Light >>$d
	renamed-and-removed~error~{ renamed Old New && section REMOVED OLD; } >$d
	renamed-and-modified~error~{ renamed Old New && section MODIFIED Old One Two; } >$d
	rename-unpaired~error~renamed Old New | sed /TO:/d >>$d
	drops-a-scenario~error~section MODIFIED Old One >$d
	drops-after-rename~error~{ renamed Old New && section MODIFIED New Two; } >$d
	empty-section~error~echo '## ADDED Requirements' >$d
	no-delta~error~rm -r specs
	not-waived~error~rm -r specs && printf 'schema: spec-driven\nskip_specs: false\n' >.openspec.yaml
	waived-in-vain~error~printf 'schema: spec-driven\nskip_specs: true\n' >.openspec.yaml
	waiver-quoted~error~rm -r specs && printf 'schema: spec-driven\nskip_specs: "true"\n' >.openspec.yaml
	waiver-unclear~error~rm -r specs && printf 'schema: spec-driven\nskip_specs: [x]\n' >.openspec.yaml
EOF

# change <name> <edit>
change() (
	d=specs/hall/spec.md && mkdir -p "$CHANGES/$1/specs/hall" && cd "$CHANGES/$1" &&
		printf '## Why\n\nPeople trip in the dark hall, and have long asked for a lamp.\n\n## What Changes\n\n- A lamp.\n' >proposal.md &&
		echo '- [ ] 1.1 Fit the lamp' >tasks.md && section ADDED Light >$d && eval "$2"
)

# The worst severity of each change, by us and by OpenSpec.
WORST='(. as $all | [("error", "warning") | select(IN($all[]))][0] // "none")'
ours() {
	git loop-check --all --node "${1:-specs}" --format json |
		jq -r ".[] | .workItem + \" \" + ([.nodes[].findings[] | ${2:-.} | .severity] | $WORST)" | sort
}

theirs() {
	openspec validate --changes --strict --json |
		jq -r ".items[] | .id + \" \" + ([.issues[] | select(.path != \"tasks.md\") | .level | ascii_downcase] | $WORST)" | sort
}

test_expect_success 'each edit passes, warns or blocks' '
	new_repo && mkdir -p openspec/specs/hall &&
	{ printf "# Hall\n\n## Purpose\n\nLight.\n\n## Requirements\n\n" && entry Old One Two; } >openspec/specs/hall/spec.md &&
	while IFS="~" read -r name _ script; do
		change "$name" "$script" || return 1
	done <../cases && git add . && exits 0 git loop-init &&
	cut -d"~" -f1,2 ../cases | tr "~" " " | sort >../expect && ours >../ours && test_cmp ../expect ../ours
'

test_expect_success OPENSPEC 'as it does in OpenSpec, which misses an unknown requirement until it archives' '
	theirs | sed "/^modified-\(unknown\|elsewhere\)/s/none/warning/" >../theirs && test_cmp ../expect ../theirs
'

test_expect_success 'a finding says where, and what is lost' '
	exits 1 git loop-check drops-a-scenario && has "$OUT" "spec.md:3: " &&
	has "$OUT" "openspec/specs/hall/spec.md:9, and leaves out ${SQ}Two" &&
	exits 1 git loop-check misnamed --node specs && has "$OUT" "specs/hall.md:1: " &&
	exits 1 git loop-check waived && has "$OUT" ".openspec.yaml says skip_specs" &&
	exits 0 git loop-review waived && has "$OUT" "specs is left out"
'

test_expect_success 'a node that the policy requires cannot be waived' '
	append .the-loop/policy.yaml "require: [specs]" && exits 1 git loop-check waived --node specs &&
	has "$OUT" artifact-missing
'

test_expect_success 'a proposal with other headings warns, and an empty one blocks' '
	new_repo && change other "sed -i s/Why/Motivation/ proposal.md" && change empty "sed -i /^People/d proposal.md" &&
	git add . && exits 0 git loop-init && same "$(ours proposal | tr "\n" ,)" "empty error,other warning,"
'

test_expect_success 'an archived change is not held to the living spec that it made' '
	hosted && git rm -qr .the-loop && change lamp "section MODIFIED Old One >\$d && sed -i \"s/\[ \]/[x]/\" tasks.md" &&
	git add . && git commit -qm Lamp && exits 0 git loop-init && git commit -qm Adopt && git push -q --no-verify &&
	git switch -qc lamp && code app.txt Work && exits 0 git loop-review lamp --approve &&
	exits 0 git loop-review lamp --approve && git commit -qm Approve && mkdir -p $CHANGES/archive openspec/specs/hall &&
	entry Old One >openspec/specs/hall/spec.md && git mv $CHANGES/lamp $CHANGES/archive/2026-01-31-lamp &&
	git add . && git commit -qm Archive && exits 0 git push origin lamp:main
'

test_expect_success OPENSPEC 'none of its own templates passes' '
	new_repo && templates=$(dirname "$(readlink -f "$(command -v openspec)")")/../schemas/spec-driven/templates &&
	change new "cp $templates/*.md . && mv spec.md \$d" && git add . && exits 0 git loop-init &&
	for node in proposal specs design tasks; do
		same "$(ours $node)" "new error" || return 1
	done
'

test_expect_success OPENSPEC,CORPUS 'on real changes, the two agree' '
	new_repo && cp -R "$LOOP_CORPUS/openspec/." . && chmod -R u+w . && git add . && exits 0 git loop-init &&
	append .the-loop/policy.yaml "rules: {link-broken: off}" && theirs >../theirs &&
	ours specs "select(.message | contains(\"unless other work\") | not)" >../ours &&
	test -s ../ours && test_cmp ../theirs ../ours
'

test_done
