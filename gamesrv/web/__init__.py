"""The HTTP resources and sites of the web and metrics listeners."""
