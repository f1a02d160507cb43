"""Django's settings. Users configure Tableside through the environment variables read here."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.http.request import split_domain_port

from campaign.inputs import limits, variables
from campaign.storage.databases import database_settings

_env = environ.Env()
_package = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside the package; a checkout has them at its root.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = Path(_env.str("TABLESIDE_DATA_DIR", "") or platformdirs.user_data_dir("tableside", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
PUBLIC_URL = variables.origin("TABLESIDE_URL")

SECRET_KEY_FILE = DATA_DIR / "secret-key"
# Commands that sign nothing, such as `odds`, run without a data folder.
SECRET_KEY = SECRET_KEY_FILE.read_text() if SECRET_KEY_FILE.is_file() else secrets.token_urlsafe(50)

WRITES_PER_SECOND = variables.whole_number("TABLESIDE_WRITES_PER_SECOND", limits.WRITES_PER_SECOND)
THROTTLE = variables.throttle()
SIGN_UP_OPEN = variables.sign_up_is_open()
DISCORD_URL = variables.origin("TABLESIDE_DISCORD_URL") or "https://discord.com"

DEBUG = _env.bool("TABLESIDE_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_env.list("TABLESIDE_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

_https = PUBLIC_URL.startswith("https://")
_proxies = variables.proxies()
TRUSTED_PROXIES = ["127.0.0.1", "::1", *_proxies] if _https or _proxies else []
if _https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^static/"]  # the page that explains a bad proxy has styles
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, bind other sites on the domain. Only its owner can decide that.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# No path is ever a referrer, since a link's holds its token. "no-referrer" would blank a form's Origin too.
SECURE_REFERRER_POLICY = "strict-origin"

DATABASES = {"default": database_settings(_env, DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "campaign.site",  # first, so that its changepassword replaces Django's
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "campaign.people",
    "campaign.journal",
    "campaign.live",
    "campaign.accounts",
    "campaign.history",
    "campaign.chat",
    "campaign.catching_up",
    "campaign.discord",
    "campaign.improvising",
    "campaign.clocks",
    "campaign.dashboard",
    "campaign.reference",
    "campaign.notes",
    "campaign.sessions",
    "campaign.safety",
    "campaign.display",
    "campaign.packs",
    "campaign.scum",
    "campaign.genesys",
    "sheets.characters",
    "sheets.scum",
    "sheets.genesys",
    "sheets.importers",
]
MIDDLEWARE = [
    "campaign.site.https.PlainHttpMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.site.middleware.SiteMiddleware",
    "campaign.site.middleware.GzipTextMiddleware",
    "campaign.site.once.OnceMiddleware",
    "campaign.accounts.renewal.RenewingSessionMiddleware",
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

# Pillow reads this as it is imported. The system takes freed blocks of this size back, but not smaller ones.
os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_tokens": {"()": "campaign.site.logs.WithoutTokens"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "without_tokens"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django would warn of each refused request, and refusals are part of play.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
