"""Sources of button edges. Each kind of button is one module here."""
