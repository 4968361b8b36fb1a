import logging

import pytest

from tests.web.hosted import Hosted


@pytest.fixture
def host(caplog):
    """An error that the server survived fails the test."""
    opened = []

    def open_table(*game, **setup):
        opened.append(Hosted(*game, **setup))
        return opened[-1]

    yield open_table
    for table in opened:
        table.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].exc_text or errors[0].message


@pytest.fixture
def table(host):
    return host()
