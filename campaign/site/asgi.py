"""The ASGI application: Django, inside the wrappers that limit bodies and carry live streams."""

import os
import warnings

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
# WhiteNoise reads its small files with a plain iterator, which Django would remark on at each start.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

_django = get_asgi_application()

from campaign.live.streaming import with_streams  # noqa: E402  (needs Django set up)
from campaign.site.bodies import with_body_limit  # noqa: E402
from campaign.site.tuning import tune  # noqa: E402

application = with_streams(with_body_limit(_django))
tune()
