"""Views are synchronous, so requests run on a pool of threads that keep their database connections.

Django's own ASGI handler would start a thread and a connection for each request, and would read a
streamed download into memory before sending it.
"""

from a2wsgi import WSGIMiddleware

from openmobile_web import wsgi

application = WSGIMiddleware(wsgi.application, workers=24)
