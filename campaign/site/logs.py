"""Keeping the tokens of invites, personal links, table screens and webhooks out of the log."""

import logging
import re

_LINK = re.compile(r"((?:/|%2F)(?:seat|join|screen|webhooks/\d+)(?:/|%2F)+)[\w-]+", re.IGNORECASE)


class WithoutTokens(logging.Formatter):
    """Works on the finished text, so that it covers tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"\1[hidden]", super().format(record))
