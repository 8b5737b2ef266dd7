"""Everyone: the variant in which all answer every card, on devices or on slates."""
