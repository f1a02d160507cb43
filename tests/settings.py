"""Settings for tests that run in the test's own process. Tests of the real server start it with its own."""

import os
import tempfile

from tests.discord_stand_in import NOWHERE
from tests.postgres.databases import POSTGRES

# Never the data of whoever runs the tests.
_folder = tempfile.TemporaryDirectory(prefix="tableside-tests-")
os.environ["TABLESIDE_DATA_DIR"] = _folder.name
for _name in (
    "DATABASE_URL",
    "TABLESIDE_URL",
    "TABLESIDE_HOSTS",
    "TABLESIDE_DEBUG",
    "TABLESIDE_SIGN_UP",
    "TABLESIDE_PROXIES",
):
    os.environ.pop(_name, None)
os.environ["TABLESIDE_WRITES_PER_SECOND"] = "1000000"
os.environ["TABLESIDE_THROTTLE"] = "off"
os.environ["TABLESIDE_DISCORD_URL"] = NOWHERE
if POSTGRES:
    os.environ["DATABASE_URL"] = POSTGRES  # Django makes a test database beside this one

from campaign.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
if POSTGRES:
    DATABASES["default"]["TEST"] = {"NAME": f"tableside_test_{os.getpid()}"}  # noqa: F405
else:  # pytest-django assumes this only of Django's own engine
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
