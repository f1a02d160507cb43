"""Django's settings. Users configure Tableside through the environment variables read here."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs

from campaign import limits
from campaign.site import variables
from campaign.site.databases import database_settings

_env = environ.Env()
_package = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside the package; a checkout has them at its root.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = Path(_env.str("TABLESIDE_DATA_DIR", "") or platformdirs.user_data_dir("tableside", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
PUBLIC_URL = _env.str("TABLESIDE_URL", "").rstrip("/")

SECRET_KEY_FILE = DATA_DIR / "secret-key"
# Commands that sign nothing, such as `odds`, run without a data folder.
SECRET_KEY = SECRET_KEY_FILE.read_text() if SECRET_KEY_FILE.is_file() else secrets.token_urlsafe(50)

WRITES_PER_SECOND = variables.whole_number("TABLESIDE_WRITES_PER_SECOND", limits.WRITES_PER_SECOND)
THROTTLE = variables.throttle()

DEBUG = _env.bool("TABLESIDE_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_env.list("TABLESIDE_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

DATABASES = {"default": database_settings(_env, DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "campaign.site",
    "campaign.people",
    "campaign.journal",
    "campaign.live",
    "campaign.clocks",
    "campaign.dashboard",
    "campaign.scum",
    "campaign.genesys",
    "sheets.characters",
    "sheets.scum",
    "sheets.genesys",
    "sheets.importers",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.site.middleware.SiteMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "campaign.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {"environment": "campaign.site.jinja.environment"},
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

AUTH_USER_MODEL = "people.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# A guest has no password to come back with, so the cookie lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Cookies ignore ports, and a home server often runs other Django sites.
SESSION_COOKIE_NAME = "tableside_session"
CSRF_COOKIE_NAME = "tableside_csrf"
CSRF_FAILURE_VIEW = "campaign.site.errors.stale_form"
# A note and the text it started from, at up to 12 bytes a character once form-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 12 * limits.NOTE + 1024 * 1024

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django's warnings quote each refused path, and the paths of links hold their tokens.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
