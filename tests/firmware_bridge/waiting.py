import time

import pytest


def eventually(find):
    """What `find` returns once that is true. The kernel and other threads act in their own time."""
    for _ in range(6000):
        if found := find():
            return found
        time.sleep(0.01)
    pytest.fail("nothing came")
