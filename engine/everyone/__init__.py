"""Everyone: a whole room answers each card at once, on devices or on slates."""
