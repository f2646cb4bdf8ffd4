import pytest


def test_login():
    pass


def test_list():
    pass


@pytest.mark.parametrize("text", ["a.b/c::d", pytest.param(2, marks=pytest.mark.skip)])
def test_many(text):
    pass


@pytest.mark.xfail
def test_off():
    raise NotImplementedError


class TestUsers:
    def test_add(self):
        pass
