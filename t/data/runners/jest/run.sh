#!/bin/sh
JEST_JUNIT_OUTPUT_FILE=report.xml jest --reporters=default \
	--reporters="$(dirname "$(command -v jest)")/../jest-junit"
