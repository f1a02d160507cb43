"""Makes a release's folder. Run it with that release's code: see docs/compatibility.md."""
