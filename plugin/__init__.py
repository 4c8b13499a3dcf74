"""The edges: the pytest plugin, the command line, settings and reports."""
