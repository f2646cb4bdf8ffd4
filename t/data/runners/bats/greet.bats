#!/usr/bin/env bats

@test "greets #1 first" {
	printf '\033[32mHello\033[0m\n' >&3
}

@test "off" {
	skip
}
