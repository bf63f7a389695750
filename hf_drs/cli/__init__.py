"""The ``hf-drs`` command, one module for each subcommand."""
