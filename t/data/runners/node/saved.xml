<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="sums" disabled="0" errors="0" tests="4" failures="0" skipped="1">
		<testcase name="never overflows" classname="test"/>
		<testcase name="adds" classname="test"/>
		<testcase name="off" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testsuite name="of many" disabled="0" errors="0" tests="1" failures="0" skipped="0">
			<testcase name="keeps #1 first" classname="test"/>
		</testsuite>
	</testsuite>
</testsuites>
