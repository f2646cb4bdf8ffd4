#!/bin/sh
bats --report-formatter junit --output . greet.bats >/dev/null
