#!/bin/sh
cargo nextest run --offline --retries 1 --config-file nextest.toml &&
	cp target/nextest/default/report.xml .
