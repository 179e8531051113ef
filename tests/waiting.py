import time


def eventually(condition, timeout_s=120, every_s=0.05):
    """The condition's first true value. The timeout only keeps a broken test from hanging."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true"
        time.sleep(every_s)
    return value
