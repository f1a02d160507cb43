"""Settings, routes, error pages and the command line."""
