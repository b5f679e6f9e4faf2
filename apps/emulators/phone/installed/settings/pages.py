"""Every page of Settings as a table, from which its screens, its search and its solutions all work."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    kind: str
    """switch, choice, slider and text change the setting `key`, and info shows it. A link opens the page `key`."""
    key: str
    label: str = ""
    detail: str = ""
    """For info, the format of its value."""
    options: Sequence[str] = ()
    spoken: str = ""
    """Its name in a sentence, where the label will not do."""

    @property
    def name(self) -> str:
        return self.spoken or self.label


@dataclass(frozen=True)
class Page:
    title: str
    icon: str
    shade: int
    summary: str
    groups: Sequence[Sequence[Row]]


def _app(key: str, name: str, icon: str, shade: int) -> Page:
    def allow(what: str, label: str) -> Row:
        return Row("switch", f"{key}_{what}", label, spoken=f"{label.lower()} for {name}")

    permissions = [allow(what, f"{what.capitalize()} access") for what in ("camera", "microphone", "location")]
    usage = [Row("info", f"{key}_size", "Storage used", "{} MB"), allow("background", "Background data")]
    return Page(
        name, icon, shade, "Notifications, permissions", [[allow("alerts", "Notifications")], permissions, usage]
    )


def _links(*keys: str) -> list[Row]:
    return [Row("link", key) for key in keys]


TIMEOUTS = ("15 seconds", "30 seconds", "1 minute", "2 minutes", "5 minutes", "10 minutes")
RINGTONES = ("Birdsong", "Cascade", "Glimmer", "Harbor", "Marimba", "Pulse")
WALLPAPERS = ("Dusk", "Ember", "Forest", "Lagoon", "Slate")
STORED = ("Apps", "Photos", "Videos", "Audio", "Documents", "System")

# fmt: off
PAGES = {
    "network": Page("Network & internet", "wifi", 212, "Wi-Fi, mobile data, hotspot", [
        _links("wifi", "hotspot"),
        [Row("switch", "airplane_mode", "Airplane mode"),
         Row("switch", "mobile_data", "Mobile data", "Use the mobile network"),
         Row("switch", "roaming", "Data roaming", "Use data while abroad"),
         Row("switch", "data_saver", "Data saver", "Limit background use")],
    ]),
    "wifi": Page("Wi-Fi", "wifi", 212, "Join or forget networks", [
        [Row("switch", "wifi", "Use Wi-Fi", spoken="Wi-Fi")], [Row("networks", "")],
    ]),
    "hotspot": Page("Hotspot", "radio", 160, "Share your connection", [
        [Row("switch", "hotspot", "Use hotspot", spoken="the hotspot")],
        [Row("text", "hotspot_name", "Hotspot name"),
         Row("choice", "hotspot_band", "Band", options=("2.4 GHz", "5 GHz"), spoken="hotspot band")],
    ]),
    "bluetooth": Page("Bluetooth", "bluetooth", 235, "Pair headphones and speakers", [
        [Row("switch", "bluetooth", "Use Bluetooth", spoken="Bluetooth")], [Row("devices", "")],
    ]),
    "apps": Page("Apps", "layout-grid", 265, "Permissions, notifications", [_links("notes", "shop")]),
    "notes": _app("notes", "Notes", "notebook-pen", 32),
    "shop": _app("shop", "Larkmart", "shopping-bag", 168),
    "sound": Page("Sound & vibration", "volume-2", 325, "Volume, ringtone, Do Not Disturb", [
        [Row("slider", "media_volume", "Media volume"), Row("slider", "ring_volume", "Ring volume"),
         Row("slider", "alarm_volume", "Alarm volume")],
        [Row("switch", "do_not_disturb", "Do Not Disturb", "Silence calls and alerts"),
         Row("choice", "ringtone", "Ringtone", options=RINGTONES),
         Row("switch", "vibrate", "Vibrate for calls"), Row("switch", "touch_sounds", "Touch sounds")],
    ]),
    "display": Page("Display", "sun", 36, "Dark theme, brightness, wallpaper", [
        [Row("slider", "brightness", "Brightness"), Row("switch", "adaptive", "Adaptive brightness")],
        [Row("switch", "dark_theme", "Dark theme", "Easier on the eyes at night"),
         Row("choice", "wallpaper", "Wallpaper", options=WALLPAPERS),
         Row("choice", "timeout", "Screen timeout", options=TIMEOUTS),
         Row("switch", "auto_rotate", "Auto-rotate screen")],
    ]),
    "battery": Page("Battery", "battery-medium", 135, "Battery saver, percentage", [
        [Row("battery", "")],
        [Row("switch", "battery_saver", "Battery saver", "Limit background activity"),
         Row("switch", "battery_percentage", "Battery percentage", "Show it in the status bar")],
        [Row("info", "battery_health", "Battery health", "{}%"), Row("info", "charge_cycles", "Charge cycles", "{}")],
    ]),
    "storage": Page("Storage", "hard-drive", 285, "What takes up space", [
        [Row("storage", "")], [Row("info", f"stored_{kind.lower()}", kind, "{} GB") for kind in STORED],
    ]),
    "location": Page("Location", "map-pin", 5, "Location access, scanning", [
        [Row("switch", "location", "Use location", spoken="Location")],
        [Row("switch", "wifi_scanning", "Wi-Fi scanning", "Improves accuracy indoors"),
         Row("switch", "location_history", "Location history", "Remember places you visit")],
    ]),
    "accessibility": Page("Accessibility", "person-standing", 190, "Text, captions, audio", [
        [Row("switch", "bold_text", "Bold text", "Make all text heavier"),
         Row("switch", "captions", "Live captions", "Caption speech in media"),
         Row("switch", "mono_audio", "Mono audio", "Combine both channels")],
    ]),
    "system": Page("System", "sliders-horizontal", 220, "Date and time, backup", [
        _links("time"),
        [Row("switch", "backup", "Automatic backup", "While charging, on Wi-Fi"),
         Row("switch", "updates", "Automatic updates", "Install them overnight")],
    ]),
    "time": Page("Date & time", "clock", 200, "Clock format, first day of week", [
        [Row("switch", "full_day_clock", "Use 24-hour format", spoken="the 24-hour clock"),
         Row("choice", "week_start", "First day of week", options=("Saturday", "Sunday", "Monday"))],
    ]),
    "about": Page("About phone", "info", 250, "Name, model, serial number", [
        [Row("text", "device_name", "Device name")],
        [Row("info", "model", "Model", "{}"), Row("info", "version", "System version", "{}"),
         Row("info", "build", "Build number", "{}"), Row("info", "serial", "Serial number", "{}"),
         Row("info", "address", "IP address", "{}")],
    ]),
}
# fmt: on
TOP = (
    ("network", "bluetooth"),
    ("apps", "sound", "display"),
    ("battery", "storage"),
    ("location", "accessibility"),
    ("system", "about"),
)
_PLACED = [(name, row) for name, page in PAGES.items() for group in page.groups for row in group]
PARENTS = {row.key: name for name, row in _PLACED if row.kind == "link"}
ROWS = {row.key: row for _, row in _PLACED if row.label}
PAGE_OF = {row.key: name for name, row in _PLACED if row.label}
