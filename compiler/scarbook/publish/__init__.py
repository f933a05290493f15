"""Lays a table out as a site and as pages to print."""
