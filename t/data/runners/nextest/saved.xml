<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="3" failures="0" errors="0">
    <testsuite name="my-crate" tests="2" disabled="0" errors="0" failures="0">
        <testcase name="greet::tests::plain" classname="my-crate">
        </testcase>
        <testcase name="greet::tests::flaky" classname="my-crate">
            <flakyFailure message="panicked"></flakyFailure>
        </testcase>
    </testsuite>
    <testsuite name="my-crate::api" tests="1" disabled="0" errors="0" failures="0">
        <testcase name="login" classname="my-crate::api">
        </testcase>
    </testsuite>
</testsuites>
