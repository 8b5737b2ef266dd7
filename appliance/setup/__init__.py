"""Making a Pi a box, and checking that it is well."""
