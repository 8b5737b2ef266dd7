"""How large a class may be. It stands alone, so that knowing it costs no import of a reader or of the store."""

MOST_PUPILS = 5000
