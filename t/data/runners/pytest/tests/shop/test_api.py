def test_list():
    pass
