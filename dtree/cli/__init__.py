"""The command `dtree`. Each subcommand has a module with `arguments` and `run`."""
