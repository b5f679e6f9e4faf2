import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "openmobile_web.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("openmobile")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(related_name="jobs")
app.set_default()
