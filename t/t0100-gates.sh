#!/bin/sh
# shellcheck disable=SC2016 # backticks are Markdown
test_description='one edit of a finished item, and the verdict of one node'
. ./lib.sh
. "$TEST_DIR/data/edits.sh"

gate requirements-definition pass 'untouched requirements' true
gate design pass 'untouched design' true
gate test-planning pass 'untouched plan' true
gate implementation pass 'untouched tasks' true
gate verification pass 'untouched results' true
gate capability-docs pass 'untouched log' true
gate design pass 'CRLF' crlf design.md
gate design pass 'UTF-8 BOM' prepend design.md '\0357\0273\0277'
gate design pass 'UTF-16' utf16 design.md LE
gate design pass 'Windows-1252' append design.md '\nCaf\0351 hours.\n'
gate design front-matter-invalid 'front matter that is never closed' \
	replace design.md '\n---\n' '\n'
gate design pass 'blank line above front matter' prepend design.md '\n'
gate design pass 'capitalised status' \
	replace design.md 'status: approved' 'status: Approved  # by me'
gate design pass 'impossible date' replace design.md 'type: design' 'date: 2026-02-30'
gate design pass 'setext heading' replace design.md '## Architecture' 'Architecture\n------------'
gate design pass 'closed heading' replace design.md '## Architecture' '## Architecture ##'
gate design pass 'numbered heading' \
	replace design.md '## Testing strategy' '## 7. Testing Strategy'
gate design pass 'bold heading' replace design.md '## Architecture' '## **Architecture:**'
gate design pass 'body starts with an issue number' \
	replace design.md 'Run the script' '#12 asks to run the script'
gate design pass 'comment in a fence' \
	replace design.md 'Run the script with and without a name.' '```sh\n# both ways\nsh greet.sh\n```'
gate design pass 'backticks in a tilde fence' \
	replace design.md 'One script' '~~~\n```\n~~~\n\nOne script'
gate design pass 'plural boundaries' replace design.md 'trust boundary' 'Trust boundaries'
gate requirements-definition pass 'bugfix instead of requirements' mv requirements.md bugfix.md
gate implementation pass 'box in code' \
	append tasks.md '\n```\n- [ ] sample\n```\n\nWrite `- [ ]` to add one.\n'
gate implementation pass 'box in a comment' append tasks.md '\n<!--\n- [ ] dropped\n-->\n'
gate implementation pass 'box in review comments' \
	append tasks.md '\n## Review comments\n\n- [ ] a nit\n'
gate implementation pass 'optional task' append tasks.md '- [ ]* 3. Colour\n'
gate implementation pass 'tags that are no boxes' append tasks.md '- [P] marks parallel work\n- [US1] a story\n- [a](design.md)\n- [1]: a note\n'
for mark in '?' o '✓' '✔️'; do
	gate implementation tasks-open "the box [$mark]" append tasks.md "- [$mark] more\n"
done
gate design pass 'mermaid comment first' \
	replace design.md 'flowchart LR' '%% overview\nflowchart LR'
gate design pass 'mermaid title block' \
	replace design.md 'flowchart LR' '---\ntitle: Flow\n---\nflowchart LR'
gate design pass 'backtick inside a label' replace design.md 'A[argument]' 'A["run `greet` now"]'
gate test-planning pass 'plan not yet executed at planning' \
	cut_at testing-plan.md '| Activity |' '_Not yet executed._\n'
gate verification pass 'red run before green' \
	replace testing-plan.md '| T1 | the matrix' '| T1 (red) | before the change | fail | no script |\n| T1 | the matrix'
gate security-review pass 'evidence layout' \
	without_log write evidence/security-review.md '# Review\n\n## Security review (gate)\n\nNothing found.\n'
gate design artifact-missing 'no design' rm design.md
gate security-review artifact-missing 'no log at all' rm execution-log.md
gate requirements-definition artifact-ambiguous 'requirements and bugfix' \
	cp requirements.md bugfix.md
gate design not-locked 'draft' replace design.md 'status: approved' 'status: draft'
gate design front-matter-invalid 'bare handle in front matter' \
	replace design.md 'approvedBy: []' 'approvedBy: [@ada]'
gate design front-matter-invalid 'status twice' replace design.md 'type: design' 'status: draft'
gate design artifact-conflicted 'conflict markers' \
	append design.md '\n<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n'
gate design section-missing 'heading only in a fence' \
	replace design.md '## Testing strategy' '~~~\n## Testing strategy\n~~~'
gate design section-missing 'heading only in a comment' \
	replace design.md '## Testing strategy' '<!--\n## Testing strategy\n-->'
gate design section-empty 'section of TODO' \
	replace design.md 'Run the script with and without a name.' 'TODO'
gate design section-empty 'section of a comment' \
	replace design.md 'Run the script with and without a name.' '<!-- later -->'
gate design section-empty 'section of a subheading' \
	replace design.md 'Run the script with and without a name.' '### Unit'
gate self-review section-empty 'guidance over an empty table' \
	replace execution-log.md 'One self-review and one critic round, neither with findings.' '> Add a row a round.\n\n| Round | Outcome |\n|---|---|\n| | |'
gate design boundary-unanswered 'boundary dropped' \
	replace design.md 'At the trust boundary the' 'The'
gate implementation tasks-open 'star box' append tasks.md '* [ ] 3. More\n'
gate implementation tasks-open 'numbered box' append tasks.md '\n3) [ ] More\n'
gate implementation tasks-open 'nested box' append tasks.md '  - [ ] 2.1 More\n'
gate implementation tasks-open 'box in progress' append tasks.md '- [-] 3. More\n'
gate implementation tasks-open 'open box that mentions a tick' \
	append tasks.md '- [ ] 3. Explain [x]\n'
gate implementation tasks-none 'empty tasks file' write tasks.md ''
gate verification tasks-open 'activity not run' replace testing-plan.md '- [x] T2' '- [ ] T2'
gate verification results-missing 'ticked but not yet executed' \
	cut_at testing-plan.md '| Activity |' '_Not yet executed._\n'
gate verification result-failed 'ticked but failed' \
	replace testing-plan.md '| pass | status 2 |' '| FAIL | status 0 |'
gate design mermaid 'mermaid without a type' replace design.md 'flowchart LR\n' ''
gate design mermaid 'parentheses in a bare label' \
	replace design.md 'A[argument]' 'A[read(argument)]'
gate design mermaid 'label opens with a backtick' \
	replace design.md 'A[argument]' 'A["`greet` runs"]'
gate design mermaid 'subgraph never ends' \
	replace design.md 'flowchart LR' 'flowchart LR\n  subgraph S'
gate design mermaid 'semicolon in a message' \
	replace design.md 'flowchart LR\n  A[argument] --> B[greeting]' 'sequenceDiagram\n  A->>B: read; then print'

test_done
