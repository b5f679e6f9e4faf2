"""The phone's apps, in the launcher's order."""

from apps.emulators.phone.installed import notes, settings, shop

APPS = {app.id: app for app in (notes.APP, shop.APP, settings.APP)}
