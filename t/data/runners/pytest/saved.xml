<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="0" skipped="2" tests="7">
<testcase classname="tests.admin.test_api" name="test_login" />
<testcase classname="tests.admin.test_api" name="test_list" />
<testcase classname="tests.admin.test_api" name="test_many[a.b/c::d]" />
<testcase classname="tests.admin.test_api" name="test_many[2]"><skipped type="pytest.skip" message="unconditional skip">/project/tests/admin/test_api.py:12: unconditional skip</skipped></testcase>
<testcase classname="tests.admin.test_api" name="test_off"><skipped type="pytest.xfail" message="" /></testcase>
<testcase classname="tests.admin.test_api.TestUsers" name="test_add" />
<testcase classname="tests.shop.test_api" name="test_list" /></testsuite></testsuites>
