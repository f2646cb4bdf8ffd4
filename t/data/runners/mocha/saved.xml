<testsuite name="Mocha Tests" tests="4" failures="0" errors="0" skipped="1">
<testcase classname="sums" name="never overflows" file="/project/test/sums.test.js"/>
<testcase classname="sums" name="adds" file="/project/test/sums.test.js"/>
<testcase classname="sums" name="off" file="/project/test/sums.test.js"><skipped/></testcase>
<testcase classname="sums of many" name="keeps #1 first" file="/project/test/sums.test.js"/>
</testsuite>
