"""The process that works on the server's data. It answers each line of JSON with another."""

import json
import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()
    from tests.bench.counting import count_queries
    from tests.bench.tables import make, make_many

    for line in sys.stdin:
        name, *args = json.loads(line)
        jobs = {"make": make, "make_many": make_many, "count_queries": count_queries}
        print(json.dumps(jobs[name](*args)), flush=True)
