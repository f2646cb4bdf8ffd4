# shellcheck shell=sh
# A real Gitea on loopback, whose administrator is "team". Sourced after lib.sh.

# Gitea does not run as root, so it gets a folder that another user can reach.
SITE=$(mktemp -d) && server=
finally 'test -z "$server" || { kill $server && wait $server; }; rm -rf "$SITE"'
export no_proxy=127.0.0.1

# With the shell replaced, so that the process can be stopped.
exec_gitea() {
	cd "$SITE" && set -- env HOME="$SITE" "$SITE/gitea" --work-path "$SITE" --config "$SITE/app.ini" "$@" &&
		if test "$(id -u)" = 0; then exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"; else exec "$@"; fi
}

start_gitea() {
	PORT=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])') &&
		cp "$(command -v gitea)" "$SITE/gitea" && sed "s/@PORT@/$PORT/" "$TEST_DIR/data/gitea.ini" >"$SITE/app.ini" &&
		{ test "$(id -u)" != 0 || chown -R nobody "$SITE"; } && (exec_gitea migrate) >"$HOME/gitea.log" 2>&1 &&
		(exec_gitea admin user create --admin --username team --password secret-1 --email team@example.com) >/dev/null || return
	exec_gitea web >"$HOME/gitea.log" 2>&1 &
	server=$!
	for _ in $(seq 300); do
		curl -fs "http://127.0.0.1:$PORT/api/healthz" >/dev/null && return
		sleep 0.1
	done
	cat "$HOME/gitea.log" && false
}

# api <login> <method> <path>: one with a leading slash starts at the top of the API.
api() {
	case $3 in /*) path=$3 ;; *) path=/repos/team/app/$3 ;; esac
	curl -fsS -u "$1:secret-1" -X "$2" -H "Content-Type: application/json" ${4:+--data-raw "$4"} "http://127.0.0.1:$PORT/api/v1$path"
}
