"""The twistd plugin: options, configuration and wiring."""
