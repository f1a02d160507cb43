"""Settings, routes, the server and the command line."""
