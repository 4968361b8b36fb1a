"""What the app and the terminal say about serving phones."""

from companion.words.language import _


def unencrypted_text() -> str:
    return _("It stays on this network, unencrypted. Anyone there who has the address can use it.")


def no_network_text() -> str:
    return _("This device is on no local network, so no phone can connect. Join a Wi-Fi network first.")


def causes_of_no_connection() -> tuple[str, ...]:
    return (
        _("The phone may be on another network, or on mobile data. Join the same Wi-Fi as this device."),
        _("A guest or school network may keep devices apart. Use the home network, or a phone's hotspot."),
        _("A firewall or a VPN on this device may block it. Allow this app on private networks."),
    )
