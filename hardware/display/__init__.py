"""Shows the box on an LED display."""
