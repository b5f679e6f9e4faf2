from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "openmobile_web"

    def ready(self) -> None:
        import_module("openmobile_web.celery")
