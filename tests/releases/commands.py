"""Asking the command line, the settings and the Makefile what they offer, without starting a process."""

import io
import os
import re
import runpy
from contextlib import chdir, redirect_stdout
from unittest import mock

from campaign.site import cli
from tests.server import ROOT


def printed(folder, *words):
    """What a command that needs no database prints, having succeeded."""
    with (
        mock.patch("sys.argv", ["tableside", *words]),
        mock.patch.dict(os.environ),
        chdir(folder),
        redirect_stdout(io.StringIO()) as output,
    ):
        try:
            cli.main()
        except SystemExit as stop:
            if stop.code:
                raise
    return output.getvalue()


def flags_of(command):
    return sorted(set(re.findall(r"--[a-z][a-z-]*", printed(ROOT, *command.split(), "--help"))))


def settings_under(variables):
    with mock.patch.dict(os.environ, {"HOME": str(ROOT), **variables}, clear=True):
        names = runpy.run_path(str(ROOT / "campaign/site/settings.py"))
    return {name: value for name, value in names.items() if name.isupper() and name != "SECRET_KEY"}


def make_targets():
    """Each target that is no file, with the variables that its recipe takes."""
    text = (ROOT / "Makefile").read_text()
    recipes = dict(re.findall(r"^([a-z-]+):.*\n((?:\t.*\n)*)", text, re.MULTILINE))
    return {
        target: sorted(set(re.findall(r"\$\((\w+)\)", recipe)) - {"BIN", "PYTEST"})
        for target, recipe in recipes.items()
    }
