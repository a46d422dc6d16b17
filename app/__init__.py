"""The explorer: routes, links, views and the command line. It has no public Python interface."""
