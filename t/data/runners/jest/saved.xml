<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="4" failures="0" errors="0">
  <testsuite name="sums" errors="0" failures="0" skipped="1" tests="4">
    <testcase classname="sums never overflows" name="sums never overflows">
    </testcase>
    <testcase classname="sums adds" name="sums adds">
    </testcase>
    <testcase classname="sums off" name="sums off">
      <skipped/>
    </testcase>
    <testcase classname="sums of many keeps #1 first" name="sums of many keeps #1 first">
    </testcase>
  </testsuite>
</testsuites>
