"""What wraps the port for users: checks of arguments, and limits on growth."""
