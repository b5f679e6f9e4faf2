"""Label Studio's WSGI application, without the one view that calls out and has no switch."""

from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.http import JsonResponse

application = get_wsgi_application()
import_module("core.views").heidi_tips = lambda request: JsonResponse({})
