# shellcheck shell=sh
# Running the CI recipes. Sourced after lib.sh.

for python in python3 /usr/bin/python3; do
	if $python -c 'import yaml' 2>/dev/null; then
		test_set_prereq PYYAML && break
	fi
done
if ldd "$LOOP_BIN/git-loop" 2>/dev/null | grep -q libgit2 || ! command -v readelf >/dev/null; then :; else
	test_set_prereq STATIC
fi

# Sets $ARCHIVE to what `make bindist` makes. The build is only installed, never remade.
make_archive() {
	mkdir "$HOME/dist" && MAKEFLAGS='' make -s -C "$TOP" -o all -o man BUILD="${LOOP_BIN%/bin}" install prefix="$HOME/unpacked" &&
		"$TOP/contrib/packaging/make-bindist" "$HOME/unpacked" 1.0 "$HOME/dist" && ARCHIVE=$(echo "$HOME"/dist/*.tar.gz)
}

# job <status> <recipe> <job> <URL> <jq program for the context>: without our programs on PATH.
job() {
	rm -rf "$HOME/job" && exits "$1" env PATH="${PATH#"$LOOP_BIN":}" "$python" "$TEST_DIR/data/run-recipe.py" \
		"$TOP/contrib/ci/$2" "$3" "$(jq -n --arg archive "$ARCHIVE" "$5")" "$4" "$HOME/job"
}

# event <name> <action> <members of the payload> [<members of the github context>]: a jq program.
event() {
	echo "{inputs: {archive: \$archive}, github: {event_name: \"$1\", token: env.GH_TOKEN, ${4:+$4,}
		event: {action: \"$2\", repository: {default_branch: \"${DEFAULT:-main}\"}, $3}}}"
}
