import pickle
from unittest import mock


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def in_this_process():
    """A child process could not see rows that are never committed."""
    return mock.patch("campaign.plumbing.child_processes._in_child", lambda work, _: _copied(_copied(work)()))
