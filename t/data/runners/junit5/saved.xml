<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="JUnit Jupiter" tests="5" skipped="1" failures="0" errors="0">
<testcase name="many(int)[1]" classname="app.GreetTest">
</testcase>
<testcase name="plain()" classname="app.GreetTest">
</testcase>
<testcase name="off()" classname="app.GreetTest">
<skipped><![CDATA[void app.GreetTest.off() is @Disabled]]></skipped>
</testcase>
<testcase name="deep()" classname="app.GreetTest$Inner">
</testcase>
<testcase name="many(int)[2]" classname="app.GreetTest">
</testcase>
</testsuite>
