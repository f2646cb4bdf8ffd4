test -n "$1" && echo "Hello, $1"
