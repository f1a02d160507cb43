"""The ASGI application: Django, inside the wrappers that believe proxies, limit bodies and carry streams."""

import os
import warnings
from typing import Any

import django
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
# WhiteNoise reads its small files with a plain iterator, which Django would remark on at each start.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

django.setup(set_prefix=False)

from campaign.live.streaming import with_streams  # noqa: E402  (needs Django set up)
from campaign.server.bodies import with_body_limit  # noqa: E402
from campaign.server.handler import Handler  # noqa: E402
from campaign.server.tuning import tune  # noqa: E402

application: Any = with_streams(with_body_limit(Handler()))
if settings.TRUSTED_PROXIES:
    application = ProxyHeadersMiddleware(application, settings.TRUSTED_PROXIES)
tune()
