<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="greet.bats" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="greet.bats" name="greets #1 first" />
    <testcase classname="greet.bats" name="off">
        <skipped></skipped>
    </testcase>

</testsuite>
</testsuites>
