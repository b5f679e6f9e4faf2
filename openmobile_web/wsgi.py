import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "openmobile_web.settings")

# Around Django, not as its middleware, which would start an event loop for every request.
application = ServeStatic(
    get_wsgi_application(),
    root=settings.STATICFILES_DIRS[0],
    prefix=settings.STATIC_URL,
    autorefresh=settings.DEBUG,
    max_age=0 if settings.DEBUG else 365 * 24 * 3600,
)
