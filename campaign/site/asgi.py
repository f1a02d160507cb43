"""The ASGI application: Django, inside the wrapper that carries live streams."""

import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
# WhiteNoise reads its small files with a plain iterator, which Django would remark on at each start.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

_django = get_asgi_application()

from campaign.live.streaming import with_streams  # noqa: E402  (needs Django set up)

application = with_streams(_django)
