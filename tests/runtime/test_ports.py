import socket

from app.runtime.ports import LOOPBACK, free_port, reserved_port


def test_two_starts_never_get_the_same_port():
    usual = free_port()
    with reserved_port(usual) as first, reserved_port(usual) as second:
        assert first == usual != second
    with reserved_port(usual) as again:
        assert again == usual


def test_a_busy_port_is_passed_over():
    with socket.create_server((LOOPBACK, 0)) as busy, reserved_port(busy.getsockname()[1]) as port:
        assert port != busy.getsockname()[1]
