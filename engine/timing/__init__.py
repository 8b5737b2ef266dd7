"""Who was first, for any game: from raw edges to a judged race."""
