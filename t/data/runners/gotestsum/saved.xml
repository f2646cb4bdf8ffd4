<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="7" failures="1" errors="0">
	<testsuite tests="7" failures="1" name="example.com/m/greet">
		<testcase classname="example.com/m/greet" name="TestFlaky">
			<failure message="Failed" type="">=== RUN   TestFlaky&#xA;--- FAIL: TestFlaky (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/m/greet" name="TestSome/off">
			<skipped message="=== RUN   TestSome/off&#xA;    greet_test.go:10: &#xA;    --- SKIP: TestSome/off (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/m/greet" name="TestNone/off">
			<skipped message="=== RUN   TestNone/off&#xA;    greet_test.go:14: &#xA;    --- SKIP: TestNone/off (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/m/greet" name="TestSome/a_name"></testcase>
		<testcase classname="example.com/m/greet" name="TestSome"></testcase>
		<testcase classname="example.com/m/greet" name="TestNone"></testcase>
		<testcase classname="example.com/m/greet" name="TestFlaky"></testcase>
	</testsuite>
</testsuites>
