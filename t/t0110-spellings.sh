#!/bin/sh
# shellcheck disable=SC2016 # backticks are Markdown
test_description='headings, placeholders, boxes and front matter as people write them'
. ./lib.sh
. "$TEST_DIR/data/edits.sh"

heading() { gate design "$1" "heading $2" replace design.md '## Testing strategy' "$2"; }
for each in '### TESTING  STRATEGY' '## 🧪 Testing strategy' '## 3.1) _Testing strategy_ :' \
	'## IV. Testing-strategy' '## :test_tube: Testing strategy {#tests}' \
	'## <a id="t"></a>Testing\0302\0240strategy <!-- short -->' '## 3️⃣ `Testing strategy`' \
	'## [Testing strategy](#top)' '## Testing strategy\n\n## Testing strategy'; do
	heading pass "$each"
done
for each in '## Test strategy' '> ## Testing strategy' '    ## Testing strategy' \
	'## Review comments\n\n### Testing strategy'; do
	heading section-missing "$each"
done

body() { gate design "$1" "body $2" cut_at design.md 'Run the script' "$2\n"; }
for each in '**TBD.**' '- [ ] todo' '1. TODO: write this' 'TODO write this' 'FIXME before the review' '<how it is tested>' '***' '...' \
	'_To be written._' 'TBC' 'FIXME: later' 'To do' 'To-do: all of it' '<br>\n\n&nbsp;' \
	'TODO: say how it\nis tested.' \
	'```\n```' 'A | B\n-|-\nTBD | -' '## Review comments\n\nFine.'; do
	body section-empty "$each"
done
for each in 'None.' 'N/A' 'Todo lists are tested by hand.' 'To do so, run it.' '手動で試す。' \
	'<https://example.com/plan>' '> By hand.' 'TODO: more\nBy hand.' '### Unit\n\nBoth ways.'; do
	body pass "$each"
done

box() { gate implementation "$1" "box $2" append tasks.md "\n$2\n"; }
for each in '+ [~] More' '-\t[ ] More' '- [] More' '- [  ] More' '- [ ]' '> - [ ] More' \
	'- **[ ] More**' '- [ ](later) More' '- \\[ \\] More' '- \\[ ] More' '1. - [ ] More' \
	'- [ ] More\n  ---' '## Review comments\n\nFine.\n\n## Later\n\n- [ ] More'; do
	box tasks-open "$each"
done
for each in '- [X] More' '- \\[x\\] More' '- [ ]\\* More' '- [-](tasks.md) a link' \
	'<!-- - [ ] More -->' '### 9. Review Comments:\n\n#### Ada\n\n- [ ] a nit'; do
	box pass "$each"
done

front() { gate design "$1" "front matter $2" replace design.md 'status: approved' "$2"; }
front pass '"status": "APPROVED"'
front pass 'status:\n  approved'
front not-locked 'status: approved-ish'
front not-locked '# status: approved'
front not-locked 'review:\n  status: approved'
front front-matter-invalid 'status: approved\ntitle: Design: greet'
gate design pass 'UTF-16, big-endian' utf16 design.md BE
gate design pass 'CR alone' filter design.md tr '\n' '\r'

gate design artifact-conflicted 'the last marker of a stash' \
	append design.md '\n>>>>>>> Stashed changes\n'
gate design pass 'markers in code' append design.md '\n```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n'
gate design boundary-unanswered 'a boundary in a comment' \
	replace design.md 'trust boundary' '<!-- trust boundary -->'
gate design pass 'a boundary across lines' replace design.md 'trust boundary' '**trust\nboundary**'
gate security-review pass 'empty evidence, filled log' \
	write evidence/security-review.md '## Security review (gate)\n\nTODO\n'
gate security-review section-empty 'empty evidence, no log' \
	without_log write evidence/security-review.md '## Security review (gate)\n\nTODO\n'

gate design artifact-unreadable 'a NUL' append design.md '\0000'
gate design artifact-unreadable 'over 4 MiB' repeat design.md 420000 'ten bytes '
gate design artifact-unreadable 'a deep list' repeat design.md 20000 '- + '
gate design artifact-unreadable 'endless blank lines' repeat design.md 300000 '\n'
gate design pass 'endless image openers' repeat design.md 200000 '![[]()'
deep_yaml() { write design.md '---\na: ' && repeat design.md 40000 '[' && append design.md '\n---\n'; }
gate design 'boundary-unanswered front-matter-invalid section-missing' 'deep YAML' deep_yaml

test_done
