"""Setting exercises."""
