"""`tableside`, once for each line of JSON that it reads. Starting the command takes longer than its work."""

import io
import json
import sys
from contextlib import redirect_stdout

from campaign.site.cli import main

if __name__ == "__main__":
    for line in sys.stdin:
        sys.argv[1:] = json.loads(line)
        with redirect_stdout(io.StringIO()) as printed:
            main()
        print(json.dumps(printed.getvalue()), flush=True)
