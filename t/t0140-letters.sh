#!/bin/sh
test_description='letters of any script, and files that are not UTF-8'
. "$(dirname "$0")/lib.sh"

while IFS='~' read -r result wanted written; do
	test_expect_success "the heading $written for $wanted" '
		printf "## %s\n\nText.\n" "$written" >note.md && exits $result validate-artifacts --section "$wanted" note.md
	'
done <<'END'
0~Ασφάλεια~ΑΣΦΆΛΕΙΑ
0~Κίνδυνος~ΚΊΝΔΥΝΟΣ
0~Անվտանգություն~ԱՆՎՏԱՆԳՈՒԹՅՈՒՆ
0~Ґрунт~ҐРУНТ
0~Notes~ℹ️ Notes
0~Risks~⚠️ 2. Risks
0~सुरक्षा~सुरक्षा।
1~काम~कम
1~Ασφάλεια~ΑΣΦΆΛΕΙΕΣ
END

test_expect_success 'a stray byte is named by its line, and changes the reading of nothing else' '
	new_repo && new_item && policy "rules: {tick-without-run: off}" &&
	edit $ITEM/testing-plan.md "/^| T2 .*| pass/s/| pass[^|]*|/| ❌ |/" &&
	node_is verification block result-failed && printf "\r\nCaf\351.\n" >>$ITEM/testing-plan.md && git add . &&
	node_is verification block not-utf8 result-failed &&
	same "$(verdict "[.nodes[].findings[] | select(.rule == \"not-utf8\") | [.severity, .line]][0] | @csv")" \
		"\"warning\",$(wc -l <$ITEM/testing-plan.md)"
'

test_expect_success 'UTF-16 is read, with the warning' '
	new_repo && new_item && { printf "\377\376" && iconv -t UTF-16LE <"$TEST_DIR/data/item/design.md"; } >$ITEM/design.md &&
	git add . && node_is design pass not-utf8
'

test_expect_success 'the digest of a file with a stray byte is the one that was always stored' '
	new_repo && new_item && printf "\n❌ and caf\351.\n" >>$ITEM/requirements.md && git add . &&
	exits 0 git loop-select demo-1 --all && approve && has $ITEM/decisions/0002-* 50fb31d7cf14e5733c96eda056884d63c105ea87
'

test_done
