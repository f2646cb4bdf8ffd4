<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="4" failures="0" errors="0">
    <testsuite name="test/sums.test.js" tests="4" failures="0" errors="0" skipped="1">
        <testcase classname="test/sums.test.js" name="sums &gt; never overflows">
        </testcase>
        <testcase classname="test/sums.test.js" name="sums &gt; adds">
        </testcase>
        <testcase classname="test/sums.test.js" name="sums &gt; off">
            <skipped/>
        </testcase>
        <testcase classname="test/sums.test.js" name="sums &gt; of many &gt; keeps #1 first">
        </testcase>
    </testsuite>
</testsuites>
