#!/usr/bin/env python
"""The `tableside` command, run from a checkout."""

from campaign.site.cli import main

if __name__ == "__main__":
    main()
