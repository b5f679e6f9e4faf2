"""Settings come from the environment and the home folder; docs/configuration.md lists them."""

import hashlib
import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from openmobile_web.runtime.daemons import Postgres, Redis
from openmobile_web.runtime.home import Home

_home = Home.current()
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent

SECRET_KEY = os.environ.get("OPENMOBILE_SECRET_KEY") or _home.secrets["django"]
DEBUG = os.environ.get("OPENMOBILE_DEBUG") == "1"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _url := os.environ.get("OPENMOBILE_URL"):
    _public = urlsplit(_url)
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"

# Cookies are shared between the ports of a host, so two homes need different names.
_install = hashlib.sha256(f"cookies:{SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"openmobile_{_install}"
CSRF_COOKIE_NAME = f"openmobile_{_install}_csrf"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "apps.core",
    "apps.jobs",
    "apps.emulators",
    "apps.endpoints",
    "apps.screens",
    "apps.tasks",
    "apps.trajectories",
    "apps.rollouts",
    "apps.reviews",
    "apps.imports",
    "apps.datasets",
    "openmobile_web",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "apps.core.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
SILENCED_SYSTEM_CHECKS = ["security.W002"]  # the content security policy forbids framing
ROOT_URLCONF = "openmobile_web.urls"
WSGI_APPLICATION = "openmobile_web.wsgi.application"
TEST_RUNNER = "openmobile_web.testing.PytestRunner"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "apps.core.templatetags.ui",
            ],
        },
    }
]

DATABASES = {"default": dj_database_url.parse(Postgres(_home).url, conn_max_age=600, conn_health_checks=True)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = Redis(_home).url
CELERY_TASK_DEFAULT_QUEUE = "openmobile"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 2

# The default layer's blocking read collides with redis-py's socket timeout, and kills an idle websocket.
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [CELERY_BROKER_URL], "prefix": f"openmobile:{DATABASES['default']['NAME']}:"},
    }
}

AUTH_USER_MODEL = "core.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "projects"
USE_I18N = False
TIME_ZONE = "UTC"

MEDIA_ROOT = _home.folder("files")
FILE_UPLOAD_TEMP_DIR = _home.folder("incoming")
FILE_UPLOAD_PERMISSIONS = None
STORAGES = {
    "default": {"BACKEND": "apps.core.storage.AtomicFileStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# The address changes with the content, so browsers may keep static files for good.
STATICFILES_DIRS = [BASE_DIR / "static"]
_assets = b"".join(path.read_bytes() for path in sorted((BASE_DIR / "static").rglob("*.*")))
STATIC_URL = "/static/" if DEBUG else f"/static/{hashlib.sha256(_assets).hexdigest()[:10]}/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "apps.core.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "apps.core.paging.KeysetPagination",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "apps.core.api.exception_handler",
    "UNICODE_JSON": False,  # an error may quote half a character, which UTF-8 cannot carry
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "OpenMobile Web",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api(/projects/\{project\})?",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "JobStatusEnum": "apps.jobs.models.Status",
        "DecisionEnum": "apps.tasks.models.Decision",
        "RatedEnum": ["accepted", "unrated"],
    },
    "COMPONENT_SPLIT_REQUEST": True,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "pyvips": {"level": "ERROR"}},
}
