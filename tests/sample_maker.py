"""`tableside sample`, once for each line that it reads. Starting the command takes longer than its work."""

import sys

from campaign.site.cli import main

if __name__ == "__main__":
    for game in sys.stdin:
        sys.argv[1:] = ["sample", game.strip()]
        main()
        sys.stdout.flush()
